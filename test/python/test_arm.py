"""Code for Arm: its results under an emulator, and its inner loops."""

import re

import numpy as np
import pytest

import pdop
from harness.building import build_module
from harness.cases import all_cases
from harness.comparison import assert_matches, assert_reproduces
from harness.emulation import (
    ARM_CPUS,
    EmulatedModel,
    compile_for_arm,
    needs_emulator,
    write_library,
)
from harness.inner_loops import find_loops, share_of_peak
from harness.jobs import Job
from harness.references import LegacyReferences
from harness.trials import trial_parameters
from pdop.dialects import pd_op
from test_cpus import NAMES
from test_precision import byte_product, draw, product

CASES = all_cases()
QUICK = [case for case in CASES if case.name in NAMES]


def saved(module, folder):
    pdop.save(module, folder / "model.mlir")
    return folder / "model.mlir"


@needs_emulator
@pytest.mark.parametrize("trial", trial_parameters(QUICK, "armv8-a"))
def test_some_ops_on_any_arm_cpu(trial, references):
    trial.check(references)


@needs_emulator
@pytest.mark.exhaustive
@pytest.mark.parametrize("trial", trial_parameters(CASES, "neoverse-n1"))
def test_all_ops(trial, references):
    trial.check(references)


@needs_emulator
@pytest.mark.parametrize("cpu", ARM_CPUS)
def test_sums_of_bytes_are_exact(cpu, tmp_path):
    module, x, exact = byte_product()
    model = compile_for_arm(saved(module, tmp_path), cpu)
    np.testing.assert_array_equal(model(x)[0], exact)
    assert bool(find_loops(model.library, "sdot")) == (cpu == "neoverse-n1")


@needs_emulator
@pytest.mark.parametrize("rows", [1, 3])
def test_weights_that_outgrow_the_cache_are_narrowed(rows, tmp_path):
    weights, x = draw(1032, 131), draw(rows, 1032, seed=1)
    module = build_module(
        lambda x: pd_op.matmul(x, pd_op.constant(weights)), [rows, 1032]
    )
    model = compile_for_arm(saved(module, tmp_path), "armv8-a", precision="fast")
    assert_matches(model(x), [x @ weights], 5e-3)
    assert find_loops(model.library, "smlal")


@needs_emulator
def test_a_cpu_without_dot_products_gets_an_error(tmp_path):
    module, x, _ = byte_product()
    write_library(saved(module, tmp_path), tmp_path / "lib.so", cpu="neoverse-n1")
    with pytest.raises(pdop.Error, match=r"CPU 'neoverse-n1'.* lacks dotprod$"):
        EmulatedModel(tmp_path / "lib.so", "cortex-a53")(x)


@needs_emulator
def test_quantised_export_matches_paddle():
    job = Job("paddle_worker.quantizing:export_quantized", ("trained",), "trained")
    reference = LegacyReferences().of_job(job)
    model = compile_for_arm(reference.directory, "neoverse-n1")
    assert_reproduces(model, reference.runs, 1e-2)
    assert find_loops(model.library, "sdot")


def test_only_pd_compile_takes_a_cpu_of_arm(tmp_path):
    for _ in "compiled", "cached":
        with pytest.raises(pdop.Error, match="pd-compile makes a library for Arm"):
            pdop.compile(product(draw(8, 8)), cpu="neoverse-n1", cache=tmp_path)


def test_a_tile_multiplies_by_lane_at_near_peak(tmp_path):
    library = tmp_path / "lib.so"
    write_library(saved(product(draw(256, 96)), tmp_path), library, cpu="neoverse-n1")
    loop = max(find_loops(library, "fmla"), key=len)
    assert set(re.findall(r"fmla.*\[(\d)\]", loop)) == set("0123")
    assert share_of_peak(loop) >= 0.85
