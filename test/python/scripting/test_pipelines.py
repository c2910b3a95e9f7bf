"""Native passes, Python passes and patterns in one pipeline."""

import functools
import io
import re

import numpy as np
import pytest
from mlir import ir
from mlir.passmanager import PassManager

import pdop
from pdop.dialects import pd_op


@pdop.pattern(pd_op.MultiplyOp)
def fuse_silu(op, rewriter):
    gate = pdop.producer(op.y, pd_op.SigmoidOp)
    return pd_op.silu(op.x) if gate is not None and gate.x == op.x else None


def test_every_pass_runs_from_upstreams_pass_manager(root, digits):
    reference = (root / "docs/reference/passes.md").read_text()
    documented = set(re.findall(r"^### `--(.+)`", reference, re.MULTILINE))
    on_modules = {"pd-emit-kernels", "pd-outline-bands", "convert-rt-to-llvm"}

    def run(module, text):
        PassManager.parse(f"builtin.module({text})", module.context).run(
            module.operation
        )

    # Each pass by its own name, in an order that gives it work.
    steps = """
        pd-infer-symbolic-shapes pd-assert-shapes pd-fold-shapes pd-merge-pointwise
        pd-decompose{only=batch_norm} canonicalize pd-fold-weights pd-auto-layout
        canonicalize pd-hoist-invariants pd-fuse pd-simplify-dims
        convert-pd-to-onednn{selective} convert-pd-to-linalg{for-kernels} pd-winograd
        pd-fusion-pipeline pd-buffers-pipeline convert-onednn-to-runtime
        pd-group-kernels pd-schedule-kernels pd-pack-weights
        pd-check-stage{stage=schedule} pd-emit-kernels pd-outline-bands
        pd-plan-memory convert-scf-to-cf convert-rt-to-llvm
    """.split()  # noqa: SIM905
    names = {step.partition("{")[0] for step in steps}
    for step in steps:
        if step == "pd-fusion-pipeline":
            copy = ir.Module.parse(str(digits), digits.context)
            for inner in sorted(documented - names):
                run(copy, f"func.func({inner})")
        is_nested = step not in on_modules and not step.endswith("-pipeline")
        run(digits, f"func.func({step})" if is_nested else step)
    assert len(documented) >= 28 and "llvm.func @model" in pdop.dump(digits)


@pytest.mark.parametrize("name", ["pd-graph-pipeline", "pd-cpu-pipeline"])
def test_pipelines_run_from_upstreams_pass_manager(chain, name):
    PassManager.parse(f"builtin.module({name})", chain.context).run(chain.operation)
    assert ("llvm.func" in str(chain)) == (name == "pd-cpu-pipeline")


def test_steps_mix_and_the_result_compiles(chain):
    seen = []

    def record(module, label="ops"):
        seen.append([op.operation.name for op in pdop.walk(module)][1:-1])

    steps = [fuse_silu, record, "pd-decompose{only=silu}, cse", record]
    assert pdop.run_passes(chain, [*steps, "pd-graph-pipeline"]) is chain
    assert seen[0] == ["pd_op.silu", "pd_op.relu"]
    assert "pd_op.silu" not in seen[1]
    x = np.float32([[-1, 0, 1, 2]])
    expected = np.maximum(x / (1 + np.exp(-x)), 0)
    np.testing.assert_allclose(pdop.compile(chain)(x)[0], expected, 1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "pd-decompose",
        "--pd-decompose",
        "func.func(pd-decompose)",
        "builtin.module(cse, func.func(pd-decompose{only=sigmoid,softmax}))",
    ],
)
def test_a_native_step_has_several_spellings(chain, text):
    assert "sigmoid" not in str(pdop.run_passes(chain, text))


@pytest.mark.parametrize("step", ["no-such-pass", "cse{x=1}", "cse(", 3, ["cse"]])
def test_a_wrong_step_raises_before_any_runs(chain, step):
    with pytest.raises(pdop.Error, match="step"):
        pdop.run_passes(chain, ["pd-decompose", step])
    assert "sigmoid" in str(chain)


def test_a_failing_native_step_is_named(chain):
    with pytest.raises(pdop.Error, match=r"step 2 \(pd-decompose\) failed: .*known"):
        pdop.run_passes(chain, ["cse", "pd-decompose{only=nothing}"])


def test_invalid_ir_names_its_step(digits):
    def bad_axis(module, axis):
        next(pdop.walk(module, pd_op.SoftmaxOp)).axis = axis

    message = r"step 2 \(bad_axis\) left invalid IR: .*'pd_op.softmax'"
    with pytest.raises(pdop.Error, match=message):
        pdop.run_passes(digits, ["cse", functools.partial(bad_axis, axis=7), "cse"])
    with pytest.raises(pdop.Error, match="before the first step"):
        pdop.run_passes(digits, "cse")


@pytest.mark.parametrize("error", [KeyError("mine"), pdop.Error("mine"), SystemExit()])
@pytest.mark.parametrize("place", ["pass", "pattern", "walk"])
def test_an_exception_comes_back_itself(chain, error, place):
    def fail(*_):
        raise error

    step = {
        "pass": fail,
        "pattern": pdop.pattern()(fail),
        "walk": lambda module: module.operation.walk(fail),
    }[place]
    with pytest.raises(type(error)) as caught:
        pdop.run_passes(chain, step)
    assert caught.value is error


def test_patterns_run_together_until_nothing_changes(chain):
    @pdop.pattern("pd_op.silu")
    def to_swish(op, rewriter):
        rewriter.replace(op, pd_op.swish(op.x))

    @pdop.pattern(pd_op.ReluOp)
    def only_looks(op, rewriter):
        pd_op.exp(op.x)

    pdop.run_passes(chain, [[to_swish, fuse_silu, only_looks]])
    assert re.findall(r"pd_op\.(\w+) %", str(chain)) == ["swish", "relu"]


@pytest.mark.parametrize(
    "function",
    [
        lambda op, rewriter: pd_op.relu(op.x),
        lambda op, rewriter: pd_op.relu(pd_op.relu(op.x)),
        lambda op, rewriter: op.attributes.__setitem__(
            f"n{len(op.attributes)}", ir.UnitAttr.get()
        ),
    ],
    ids=["again", "growing", "in place"],
)
def test_patterns_that_never_converge_raise(chain, function):
    with pytest.raises(pdop.Error, match="do not converge"):
        pdop.run_passes(chain, pdop.pattern(pd_op.ReluOp)(function), max_rounds=12)


def test_the_decorator_needs_its_parentheses():
    with pytest.raises(pdop.Error, match=r"@pdop.pattern\(\)"):
        pdop.pattern(lambda op, rewriter: None)


def test_each_stage_is_dumped_without_weights(digits, tmp_path):
    def hostile(module):
        pass

    hostile.__name__ = "../up\n"
    pdop.run_passes(digits, [hostile, "pd-cpu-pipeline"], dump_to=tmp_path / "ir")
    dumps = {path.name: path.read_text() for path in (tmp_path / "ir").iterdir()}
    assert [path.name for path in tmp_path.iterdir()] == ["ir"]
    assert min(dumps) == "001-_up_.mlir"
    (moved,) = (text for name, text in dumps.items() if "-pd-auto-layout." in name)
    assert "NHWC" in moved and ir.Module.parse(moved, digits.context)
    assert "llvm.func" in dumps[max(dumps)]
    assert not any(re.search(r'"0x[0-9A-F]{200}', text) for text in dumps.values())


def test_chosen_stages_are_dumped_to_a_stream(chain):
    stream = io.StringIO()
    names = ["fuse_silu", "pd-auto-layout", "pd-graph-pipeline"]
    steps = [fuse_silu, "pd-graph-pipeline"]
    pdop.run_passes(chain, steps, dump_to=stream, dump_after=names)
    assert re.findall(r"// After (.*)", stream.getvalue()) == names
    with pytest.raises(pdop.Error, match="names typo, but the passes that ran are cse"):
        pdop.run_passes(chain, "cse", dump_to=stream, dump_after="typo")
    stream.close()
    with pytest.raises(ValueError, match="closed file"):
        pdop.run_passes(chain, "cse", dump_to=stream)
