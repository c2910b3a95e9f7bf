"""--pd-linalg-pipeline and --pd-reify-shapes, judged by tools that lack PdOp."""

import os
import pickle
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import pdop
from harness.cases import load_cases
from harness.comparison import assert_matches, assert_reproduces
from harness.offline import WITHOUT_NETWORK
from harness.upstream import run_upstream
from zoo import MODELS
from zoo.model import MissingModelError

TESTS = Path(__file__).parent
NAMED_OPS = {
    "ocrv6_tiny_det": {"conv_2d_nchw_fchw", "depthwise_conv_2d_nchw_chw", "fill"},
    "resnet50": {"conv_2d_nchw_fchw", "pooling_nchw_max", "matmul"},
    "bert": {"matmul", "batch_matmul", "transpose", "reduce"},
    "bert_narrow": {"matmul", "batch_matmul", "transpose", "reduce"},
}
each_model = pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.exhaustive] * (name != "bert_narrow"))
        for name in NAMED_OPS
    ],
)


@pytest.fixture
def reference(name, references):
    try:
        return MODELS[name].reference(references)
    except MissingModelError as error:
        pytest.skip(str(error))


def transform(reference, flag, path, dims=None):
    """Saves what `pd-opt` makes of a model, once plain `mlir-opt` has read it."""
    imported = path.with_name("imported.mlirbc")
    pdop.save(pdop.load(reference.directory, dims=dims), imported)
    subprocess.run(
        ["pd-opt", imported, flag, "--emit-bytecode", "-o", path], check=True
    )
    elide = "--mlir-elide-resource-strings-if-larger=8"
    return subprocess.check_output(["mlir-opt", path, elide], text=True)


@each_model
def test_upstreams_passes_give_paddles_results(name, reference, tmp_path):
    path = tmp_path / "linalg.mlirbc"
    text = transform(reference, "--pd-linalg-pipeline", path)
    assert NAMED_OPS[name] <= set(re.findall(r"linalg\.(\w+)", text))
    assert not re.search(r"\b(pd_op|kernel|rt)\.", text)
    for run in reference.runs[1:]:
        found = run_upstream(path, run.inputs)
        assert_matches(found, run.outputs, MODELS[name].tolerance)


@pytest.mark.exhaustive
@each_model
def test_iree_gives_paddles_results(name, reference, tmp_path):
    path, module = tmp_path / "linalg.mlirbc", tmp_path / "linalg.mlir"
    transform(reference, "--pd-linalg-pipeline", path)
    subprocess.run(["mlir-opt", path, "-o", module], check=True)
    feeds, results = tmp_path / "feeds", tmp_path / "results"
    feeds.write_bytes(pickle.dumps([run.inputs for run in reference.runs]))
    iree = [os.environ["PDOP_IREE_PYTHON"], TESTS / "children/run_in_iree.py"]
    subprocess.run([*WITHOUT_NETWORK, *iree, module, feeds, results], check=True)
    outputs = pickle.loads(results.read_bytes())
    for found, run in zip(outputs, reference.runs, strict=True):
        assert_matches(found, run.outputs, MODELS[name].tolerance)


# ResNet-50 has only its batch open, and no op constrains that.
FACTS = {"resnet50": {"x0": [pdop.Dim(max=4), None, None, None]}}


def break_constraint(name, inputs):
    if name in FACTS:
        return [inputs[0].repeat(5, axis=0)]
    if name.startswith("bert"):
        tokens, mask = inputs
        return [tokens, mask[:, :-1]]
    return [inputs[0][:, :, :17]]


@each_model
def test_reified_shapes_need_only_upstream(name, reference, tmp_path):
    path = tmp_path / "shapes.mlirbc"
    text = transform(
        reference, "--pd-reify-shapes=return-shapes", path, FACTS.get(name)
    )
    for run in reference.runs[1:]:
        found = [tuple(extents) for extents in run_upstream(path, run.inputs)]
        assert found == [output.shape for output in run.outputs]

    assert "shape.assuming" in text
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run_upstream(path, break_constraint(name, reference.runs[0].inputs))
    assert failure.value.output.strip() in re.findall(r'cstr_require .*"(.*)"', text)


def has_finite_inputs(case):
    """Upstream's max pooling keeps every NaN."""
    inputs = case.draw_inputs(case.modes[0])
    return all(np.isfinite(array.astype(np.float64)).all() for array in inputs)


CASES = [
    case
    for family in ("convolution", "matmul", "pooling", "reduction")
    for case in load_cases(TESTS / f"ops/test_{family}.py")
    if not (case.always_raises or case.xfail) and has_finite_inputs(case)
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_named_ops_compute_what_paddle_does(case, references):
    mode = "dynamic" if "dynamic" in case.modes else case.modes[0]
    reference = references.of_case(case, mode)
    module = pdop.load(reference.directory)
    pdop.run_passes(module, "pd-linalg-pipeline")
    assert_reproduces(pdop.compile(module), reference.runs, case.tolerance)
