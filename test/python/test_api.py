"""The pdop package: loading, compiling and calling. The ops are tested elsewhere."""

import gc
import pickle
import platform
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from mlir import ir, passmanager
from numpy.testing import assert_array_equal

import pdop

ADD = """
func.func @model(%x: tensor<?x3xf32> {pd_op.name = "x"},
                 %y: tensor<?x3xf32> {pd_op.name = "y"})
    -> (tensor<?x3xf32> {pd_op.name = "sum"}) {
  %0 = "pd_op.add"(%x, %y) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
      loc("/Net/Add/")
  return %0 : tensor<?x3xf32>
}
"""

SHORT_CONSTANT = """
func.func @model() -> tensor<2xf32> {
  %0 = arith.constant dense_resource<w> : tensor<2xf32>
  return %0 : tensor<2xf32>
}
{-# dialect_resources: {builtin: {w: "0x400000000000803F"}} #-}
"""

X = np.arange(6, dtype=np.float32).reshape(2, 3)

on_x86 = pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 CPUs")


def compile_text(text, **options):
    return pdop.compile(ir.Module.parse(text, ir.Context()), **options)


def unary(name, op, visibility=""):
    return f"""
    func.func {visibility} @{name}(%x: tensor<2xf32>) -> tensor<2xf32> {{
      %0 = {op}(%x) : (tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }}"""


def identity(kind):
    return f"func.func @model(%x: {kind}) -> {kind} {{ return %x : {kind} }}"


def parameter(value, kind, blob=None):
    resources = f'{{-# dialect_resources: {{builtin: {{w: "{blob}"}}}} #-}}'
    return f"""
    func.func @model() -> {kind} {{
      %0 = "pd_op.parameter"() {{name = "w", value = {value} : {kind}}} : () -> {kind}
      return %0 : {kind}
    }}
    {resources if blob else ""}"""


ONE_AND_TWO = parameter(
    "dense_resource<w>", "tensor<2xf32>", "0x400000000000803F00000040"
)


@pytest.fixture(scope="module")
def add():
    return compile_text(ADD)


@pytest.fixture
def add_path(tmp_path):
    path = tmp_path / "a model é.mlir"
    path.write_text(ADD)
    return path


def test_load_returns_an_upstream_module(add_path):
    module = pdop.load(add_path)
    gc.collect()
    (function,) = module.body.operations
    assert [op.operation.name for op in function.entry_block] == [
        "pd_op.add",
        "func.return",
    ]


def test_load_uses_the_current_context(add_path):
    with ir.Context() as context:
        assert pdop.load(str(add_path)).context is context


def test_upstream_pass_manager_runs_our_pipeline(add_path):
    module = pdop.load(add_path)
    pipeline = "builtin.module(pd-cpu-pipeline)"
    passmanager.PassManager.parse(pipeline, module.context).run(module.operation)
    assert "llvm.func @model" in str(module)


@pytest.mark.parametrize("function", [pdop.load, pdop.compile])
def test_a_bad_path_is_named(function, tmp_path):
    with pytest.raises(pdop.Error, match=r"absent.*: no such file"):
        function(tmp_path / "absent\udcff")


@pytest.mark.parametrize("function", [pdop.load, pdop.compile])
def test_mlir_takes_no_other_weights(function, add_path):
    with pytest.raises(pdop.Error, match="holds its own weights"):
        function(add_path, weights="other.pdiparams")


def test_error_can_be_pickled():
    assert type(pickle.loads(pickle.dumps(pdop.Error("why")))) is pdop.Error


@pytest.mark.parametrize("backend", ["auto", "linalg", "onednn"])
def test_compile_from_a_path(add_path, backend):
    model = pdop.compile(add_path, backend, threads=1)
    assert model.threads == 1
    assert_array_equal(model(X, X), [2 * X])


def test_compile_from_bytecode(tmp_path):
    path = tmp_path / "model.mlirbc"
    with path.open("wb") as file:
        ir.Module.parse(ONE_AND_TWO, ir.Context()).operation.write_bytecode(file)
    assert_array_equal(pdop.compile(path)(), [[1, 2]])


def test_compile_leaves_the_module_alone():
    module = ir.Module.parse(ONE_AND_TWO, ir.Context())
    before = str(module)
    model = pdop.compile(module)
    assert str(module) == before
    del module
    gc.collect()
    assert_array_equal(model(), [[1, 2]])


def test_an_invalid_module_is_refused_without_a_dump():
    module = ir.Module.parse(ADD, ir.Context())
    (function,) = module.body.operations
    function.entry_block.operations[1].operation.erase()
    with pytest.raises(pdop.Error, match=r"layer /Net/Add/: .*terminator") as error:
        pdop.compile(module)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"backend": "gpu"}, "backend must be one of auto, linalg, onednn, not 'gpu'"),
        ({"threads": 0}, "threads must be an integer from 1 to 1024, not 0"),
        ({"threads": 10**6}, "threads must be"),
        ({"threads": 1.5}, "threads must be"),
        ({"cpu": "abacus"}, "unknown CPU 'abacus'"),
        pytest.param({"cpu": "i686"}, "not a 64-bit CPU", marks=on_x86),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(pdop.Error, match=message):
        compile_text(ADD, **options)


@on_x86
def test_code_for_an_older_cpu_runs():
    assert_array_equal(compile_text(ADD, cpu="x86-64-v2")(X, X), [2 * X])


@on_x86
def test_code_for_a_cpu_with_other_features_is_refused():
    # No CPU has both AMD's XOP and Intel's AMX.
    with pytest.raises(pdop.Error, match="cannot run on this machine, which lacks"):
        for cpu in ["bdver1", "sapphirerapids"]:
            compile_text(ADD, cpu=cpu)


@pytest.mark.parametrize(
    "text",
    [
        unary("model", '"pd_op.relu"') + unary("other", '"pd_op.exp"'),
        unary("model", '"pd_op.relu"', "private"),
        unary("main", '"pd_op.relu"'),
        unary("net", '"pd_op.relu"') + unary("main", "call @net"),
        unary("net", "call @layer") + unary("layer", '"pd_op.relu"', "private"),
    ],
    ids=["named", "private", "only", "beside main", "with a callee"],
)
def test_choice_of_entry(text):
    assert_array_equal(compile_text(text)(np.float32([-1, 2])), [[0, 2]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("module {}", "has 0 public functions"),
        (unary("a", '"pd_op.exp"') + unary("b", '"pd_op.exp"'), "has 2 public"),
        ("func.func private @model()", "@model must be a func.func with a body"),
        ("func.func @main() { return }", "@main returns nothing"),
        (identity("f32"), "input 'input_0' must be a dense ranked tensor, not 'f32'"),
        (identity("tensor<*xf32>"), "must be a dense ranked tensor"),
        (identity("tensor<2xi4>"), "unsupported element type 'i4'"),
        (ADD.replace('"y"', '"x"'), "two inputs are named 'x'"),
        (parameter("dense_resource<w>", "tensor<2xf32>"), "weight 'w' has no data"),
        (SHORT_CONSTANT, "weight 'w' has 4 bytes, but .* takes 8"),
    ],
    ids=range(10),
)
def test_modules_that_are_not_models(text, message):
    with pytest.raises(pdop.Error, match=message):
        compile_text(text)


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        ("dense<[1, -2, 3]>", "tensor<3xi16>", np.int16([1, -2, 3])),
        ("dense<2.5>", "tensor<50x3xf64>", np.full((50, 3), 2.5)),
        ("dense<[true, false, true]>", "tensor<3xi1>", np.array([True, False, True])),
        ("dense<true>", "tensor<70xi1>", np.ones(70, bool)),
        ("dense<>", "tensor<0xf32>", np.float32([])),
    ],
)
def test_forms_of_weights(value, kind, expected):
    (result,) = compile_text(parameter(value, kind))()
    assert_array_equal(result, expected, strict=True)


def test_signature(add):
    assert add.inputs == [
        pdop.TensorSpec(name, (None, 3), np.dtype("float32")) for name in "xy"
    ]
    assert [str(spec) for spec in add.outputs] == ["sum: float32[?, 3]"]
    assert repr(compile_text(identity("tensor<i1>"))) == (
        "<pdop.Model (input_0: bool[]) -> (output_0: bool[])>"
    )


def test_inputs_by_position_and_name(add):
    for outputs in [add(X, X + 1), add(X, y=X + 1), add(y=X + 1, x=X)]:
        assert_array_equal(outputs, [2 * X + 1])


def test_an_input_may_be_named_self():
    assert_array_equal(compile_text(ADD.replace('"x"', '"self"'))(self=X, y=X), [2 * X])


@pytest.mark.parametrize(
    "array",
    [
        np.asfortranarray(X),
        np.repeat(X, 2, axis=1)[:, ::2],
        X[::-1],
        X.astype(">f4"),
        np.broadcast_to(X[0], (2, 3)),
        np.frombuffer(X.tobytes(), np.float32).reshape(2, 3),
        np.frombuffer(b"\0" + X.tobytes(), np.float32, offset=1).reshape(2, 3),
        X[:0],
    ],
    ids=[
        "fortran",
        "strided",
        "reversed",
        "big-endian",
        "broadcast",
        "read-only",
        "unaligned",
        "empty",
    ],
)
def test_layouts_of_arrays(add, array):
    assert_array_equal(add(array, array)[0], 2 * array, strict=True)


@pytest.mark.parametrize(
    ("element", "dtype"),
    {
        "i1": bool,
        "i8": np.int8,
        "ui8": np.uint8,
        "i16": np.int16,
        "i32": np.int32,
        "i64": np.int64,
        "f16": np.float16,
        "bf16": ml_dtypes.bfloat16,
        "f64": np.float64,
    }.items(),
)
def test_element_types(element, dtype):
    array = np.array([0, 1, 100]).astype(dtype)
    (result,) = compile_text(identity(f"tensor<?x{element}>"))(array)
    assert_array_equal(result, array, strict=True)
    assert not np.shares_memory(result, array)


class Exporter:
    """Offers DLPack and nothing else."""

    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


def test_inputs_that_offer_dlpack(add):
    assert_array_equal(add(Exporter(X), Exporter(X[::-1]))[0], X + X[::-1])
    with pytest.raises(pdop.Error, match="input 'x' is not an array"):
        add(Exporter(X.astype(">f4")), X)


def test_files_without_a_suffix(tmp_path):
    model = Path(__file__).parents[2] / "examples/digits/model"
    program = shutil.copy(model / "inference.json", tmp_path / "9f86d081")
    weights = shutil.copy(model / "inference.pdiparams", tmp_path / "60303ae2")
    x = np.ones((1, 1, 28, 28), np.float32)
    assert_array_equal(
        pdop.compile(program, weights=weights)(x), pdop.compile(model)(x)
    )


def test_upstream_ops_do_not_write_to_an_input():
    model = compile_text("""
    func.func @model(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
      %i = arith.constant 1 : index
      %nine = arith.constant 9.0 : f32
      %0 = tensor.insert %nine into %x[%i, %i] : tensor<2x3xf32>
      return %0 : tensor<2x3xf32>
    }""")
    x = X.copy()
    assert model(x)[0][1, 1] == 9
    assert_array_equal(x, X)


def test_rank_zero():
    (result,) = compile_text(identity("tensor<f32>"))(np.float32(3))
    assert_array_equal(result, np.array(3, np.float32), strict=True)


def test_outputs_belong_to_the_caller():
    model = compile_text(ONE_AND_TWO)
    (first,) = model()
    first += 10
    (second,) = model()
    del model
    gc.collect()
    assert_array_equal([first, second], [[11, 12], [1, 2]])


@pytest.mark.parametrize(
    ("arrays", "by_name", "message"),
    [
        (
            [X, X, X],
            {},
            r"too many inputs: 3; the model takes \(x: float32\[\?, 3\], y",
        ),
        ([X], {}, "input 'y' is missing"),
        ([X], {"z": X}, "there is no input 'z'"),
        ([X, X], {"x": X}, "input 'x' is given twice"),
        ([X, X.astype(float)], {}, "input 'y' must have dtype float32, not float64"),
        ([X, X.view(np.int32)], {}, "input 'y' must have dtype float32, not int32"),
        ([None, X], {}, "input 'x' must have dtype float32, not object"),
        ([[[1], []], X], {}, "input 'x' is not an array"),
        ([X[0], X], {}, r"input 'x' must have shape \[\?, 3\], not \[3\]: its rank"),
        ([X, X.T], {}, r"input 'y' must have .* not \[3, 2\]: axis 1 must be 3"),
        (
            [X, np.tile(X, (2, 1))],
            {},
            r"/Net/Add/.*input 'x' has shape \[2, 3\]; input 'y' has shape \[4, 3\]",
        ),
    ],
)
def test_a_wrong_input_leaves_the_model_usable(add, arrays, by_name, message):
    with pytest.raises(pdop.Error, match=message):
        add(*arrays, **by_name)
    assert_array_equal(add(X, X), [2 * X])


def test_profile_names_layers(add):
    kernels = add.profile(X, y=X)
    assert any("/Net/Add/" in kernel.label for kernel in kernels)
    assert all(kernel.implementation and kernel.seconds >= 0 for kernel in kernels)


def test_the_process_is_left_as_it_was(add_path):
    """Paddle stays out, and our libraries stay out of the way of other packages'."""
    script = """
        import ctypes, sys
        from mlir import ir
        older_context = ir.Context()
        import pdop
        with older_context:
            model = pdop.compile(pdop.load(sys.argv[1]))
        assert "paddle" not in sys.modules
        assert not hasattr(ctypes.CDLL(None), "dnnl_version")
    """
    command = [sys.executable, "-c", textwrap.dedent(script), add_path]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr) == (0, "")
