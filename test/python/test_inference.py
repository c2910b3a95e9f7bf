"""`pdop.inference`, against `paddle.inference` and where it goes beyond it."""

import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import pdop
from harness.cases import all_cases
from harness.comparison import assert_matches
from pdop import inference

SCRIPT = Path(__file__).parent / "children/predict.py"
DIGITS = Path(__file__).resolve().parents[2] / "examples/digits"
PROGRAM = DIGITS / "model/inference.json"
WEIGHTS = DIGITS / "model/inference.pdiparams"
PICTURES = np.load(DIGITS / "reference/x.npy")
PROBABILITIES = np.load(DIGITS / "reference/probabilities.npy")


def assert_same(ours, theirs):
    assert type(ours) is type(theirs)
    if isinstance(theirs, np.ndarray):
        np.testing.assert_allclose(ours, theirs, atol=1e-4, strict=True)
    elif isinstance(theirs, list):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    else:
        assert ours == theirs


def assert_reads_digits(predictor):
    (probabilities,) = predictor.run([PICTURES])
    np.testing.assert_allclose(probabilities, PROBABILITIES, atol=1e-5)


@pytest.fixture(scope="module")
def compiled():
    return inference.create_predictor(inference.Config(PROGRAM, WEIGHTS))


@pytest.fixture
def predictor(compiled):
    return compiled.clone()


def test_one_script_behaves_alike_under_both_imports(tmp_path):
    def observe(python, module):
        subprocess.run([python, SCRIPT, module, tmp_path], check=True, timeout=300)
        return pickle.loads((tmp_path / f"{module}.pickle").read_bytes())

    their_names, theirs = observe(os.environ["PDOP_PADDLE_PYTHON"], "paddle.inference")
    our_names, ours = observe(sys.executable, "pdop.inference")
    for topic in theirs:
        assert_same(ours[topic], theirs[topic])
    differing = {n for key in their_names for n in our_names[key] ^ their_names[key]}
    assert differing == {"to_native_config", "share_external_data_by_ptr_name"}


def test_weights_may_be_anywhere(tmp_path, monkeypatch):
    monkeypatch.delenv("PDOP_CACHE_LIMIT")
    config = inference.Config()
    config.set_prog_file(shutil.copy(PROGRAM, tmp_path))
    config.set_params_file(shutil.copy(WEIGHTS, tmp_path / "other.bin"))
    config.set_optim_cache_dir(tmp_path / "cache")
    assert_reads_digits(inference.Predictor(config))
    assert list((tmp_path / "cache").iterdir())


def test_model_from_memory():
    program, weights = PROGRAM.read_text(), WEIGHTS.read_bytes()
    config = inference.Config()
    config.set_model_buffer(program, len(program), weights, len(weights))
    assert config.model_from_memory()
    assert_reads_digits(inference.create_predictor(config))


def test_shared_data_is_read_at_each_run(predictor):
    pictures = np.zeros_like(PICTURES)
    predictor.get_input_handle("x").share_external_data(pictures)
    pictures[...] = PICTURES
    predictor.run()
    output = predictor.get_output_handle(predictor.get_output_names()[0])
    np.testing.assert_allclose(output.copy_to_cpu(), PROBABILITIES, atol=1e-5)


def test_clones_run_at_once(predictor):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assert_reads_digits, [predictor.clone() for _ in range(8)]))


def test_bfloat16_may_come_as_its_bits(tmp_path):
    (tmp_path / "relu.mlir").write_text("""
        func.func @model(%x: tensor<2xbf16>) -> tensor<2xbf16> {
          %0 = pd_op.relu %x : (tensor<2xbf16>) -> tensor<2xbf16>
          return %0 : tensor<2xbf16>
        }""")
    predictor = inference.create_predictor(inference.Config(tmp_path / "relu.mlir"))
    (y,) = predictor.run([np.array([-1, 2], ml_dtypes.bfloat16).view(np.uint16)])
    assert y.tolist() == [0, 2]
    dtype = predictor.get_output_handle("output_0").type()
    assert inference.get_num_bytes_of_data_type(dtype) == 2


def test_failed_run_leaves_no_stale_output(predictor):
    output = predictor.get_output_handle(predictor.get_output_names()[0])
    assert_reads_digits(predictor)
    with pytest.raises(ValueError, match="'x' must have dtype float32, not float64"):
        predictor.run([PICTURES.astype(np.float64) + 1e-12])
    with pytest.raises(RuntimeError, match="holds no data; run the predictor first"):
        output.copy_to_cpu()
    assert_reads_digits(predictor)


def test_an_input_that_casts_without_loss_is_taken(predictor):
    whole = np.round(PICTURES)
    (expected,) = predictor.run([whole])
    for dtype in np.float64, np.int64, bool:
        np.testing.assert_array_equal(predictor.run([whole.astype(dtype)])[0], expected)
    with pytest.raises(ValueError, match="must have dtype float32, not int64"):
        predictor.run([whole.astype(np.int64) + 2**24 + 1])


def test_declared_extents_yield_to_what_the_ops_allow(references):
    case = next(
        case for case in all_cases() if case.name == "deformable_conv/same_size"
    )
    static, dynamic = (references.of_case(case, mode) for mode in ("static", "dynamic"))
    predictor = inference.create_predictor(inference.Config(static.directory))
    for run in [*dynamic.runs, *static.runs]:
        assert_matches(predictor.run(run.inputs), run.outputs)
    x, *others = static.runs[0].inputs
    with pytest.raises(ValueError, match="deformable_conv"):
        predictor.run([x[:, 1:], *others])


def test_reshape_to_another_size_needs_new_data(predictor):
    handle = predictor.get_input_handle("x")
    handle.copy_from_cpu(PICTURES)
    handle.reshape([1, 1, 28, 28])
    with pytest.raises(pdop.Error, match="input 'x' holds no data; call copy_from_cpu"):
        predictor.run()


@pytest.mark.parametrize(
    "method", ["enable_use_gpu", "enable_xpu", "enable_ipu", "enable_custom_device"]
)
def test_accelerator_is_refused(method):
    with pytest.raises(pdop.Error, match="CPU only"):
        getattr(inference.Config(), method)(100, 0)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda p: p.run([]), r"given 0 inputs, but the model takes \['x'\]"),
        (lambda p: p.get_input_handle("y"), r"no input 'y'; the model has \['x'\]"),
        (lambda p: p.get_input_handle("x").set_lod([[0, 1]]), "LoD"),
        (lambda p: p.register_output_hook(print), "hooks are not supported"),
        (lambda p: inference.Predictor(inference.Config()), "names no model"),
        (lambda p: inference.Predictor(inference.Config("absent")), "absent: no such"),
        (lambda p: inference.PredictorPool(inference.Config(), 0), "at least 1"),
    ],
)
def test_mistake_is_named(predictor, action, message):
    with pytest.raises(pdop.Error, match=message):
        action(predictor)
