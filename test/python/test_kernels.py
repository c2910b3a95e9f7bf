"""The op cases that are meant for one way of generating code do take it."""

from pathlib import Path

import numpy as np
import pytest

import pdop
from harness.building import build_module
from harness.cases import load_cases
from harness.trials import lower
from pdop.dialects import pd_op


def cases_of(family):
    cases = load_cases(Path(__file__).parent / "ops" / f"test_{family}.py").by_name
    return pytest.mark.parametrize("case", cases.values(), ids=cases.keys())


@cases_of("winograd")
def test_winograd_is_used(references, case):
    module = pdop.load(references.of_case(case, case.modes[0]).directory)
    text = lower(module, "convert-pd-to-linalg{for-kernels},pd-winograd{cpu=x86-64-v3}")
    assert "input transform" in text


@cases_of("bands")
def test_bands_give_the_same_bits_on_any_threads(references, case):
    reference = references.of_case(case, "dynamic")
    # For the host, the size of its cache would decide whether there are bands.
    alone = pdop.compile(reference.directory, threads=1, cpu="x86-64-v2")
    shared = pdop.compile(reference.directory, threads=5, cpu="x86-64-v2")
    profile = alone.profile(*reference.runs[0].inputs)
    assert any("in bands" in kernel.implementation for kernel in profile)
    for run in reference.runs:
        for ours, other in zip(alone(*run.inputs), shared(*run.inputs), strict=True):
            np.testing.assert_array_equal(ours, other)


def test_a_program_too_long_to_optimise_runs():
    turn = np.roll(np.eye(16, dtype=np.float32), 1, axis=1)

    def turn_often(x):
        matrix = pd_op.constant(turn)
        for _ in range(16 * 50 + 3):
            x = pd_op.matmul(x, matrix)
        return x

    x = np.arange(32, dtype=np.float32).reshape(2, 16)
    (y,) = pdop.compile(build_module(turn_often, [None, 16]))(x)
    np.testing.assert_array_equal(y, np.roll(x, 3, axis=1))
