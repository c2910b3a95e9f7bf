"""Scripting on Paddle's exports with branches and loops."""

import numpy as np
import pytest

import pdop
from harness.cases import all_cases

NAMES = "if+conv2d/layouts", "while+conv2d/shrinks"


@pdop.pattern()
def decompose_everything(op, rewriter):
    if pdop.decomposition(op):
        rewriter.decompose(op)


@pytest.mark.parametrize("name", NAMES)
def test_a_rewritten_model_matches_paddle(references, tmp_path, name):
    (case,) = (case for case in all_cases() if case.name == name)
    reference = references.of_case(case, "dynamic")
    module = pdop.load(reference.directory)
    pdop.run_passes(module, [decompose_everything, "pd-graph-pipeline"])
    assert not any(map(pdop.decomposition, pdop.walk(module)))
    assert " NHWC" in pdop.to_dot(module)

    pdop.save(module, tmp_path / "m.mlir")
    model = pdop.compile(tmp_path / "m.mlir")
    for run in reference.runs:
        for result, expected in zip(model(*run.inputs), run.outputs, strict=True):
            np.testing.assert_allclose(
                result, expected, atol=1e-4 * abs(expected).max()
            )
