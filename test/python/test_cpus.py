"""The op cases on code for other CPUs. `./dev test --cpu=NAME` runs them all."""

import platform
from pathlib import Path

import pytest

import pdop
from harness.building import build_module
from harness.cases import all_cases
from harness.comparison import assert_reproduces
from harness.schedules import compile_with_schedules
from harness.trials import Trial
from pdop.dialects import pd_op

# Each CPU, with the flag in /proc/cpuinfo that shows that its code runs here.
CPUS = {"x86-64-v2": "sse4_2", "x86-64-v3": "avx2"}

HALF_TYPES = ("float16", "bfloat16")
# With instructions for bf16, and for f16 too.
HALF_PRECISION_CPUS = ("cooperlake", "sapphirerapids")

# Register tiles, reductions, gathers, and what needs FMA, F16C or rounding.
NAMES = (
    "conv2d/3x3",
    "conv2d/1x1",
    "conv2d/groups_of_12",
    "conv2d/groups_of_24",
    "conv2d/winograd_with_few_tiles_and_many_weights",
    "depthwise_conv2d/5x5_strided",
    "conv2d_transpose/seeded_0",
    "matmul/batch_weight",
    "pool2d/inclusive_ceil",
    "layer_norm/last_axis",
    "softmax/long_rows",
    "gelu/float16",
    "rint/float32",
    "gather/last_axis",
)


def host_flags():
    return Path("/proc/cpuinfo").read_text().split()


@pytest.fixture(scope="module")
def cases(references):
    chosen = {case.name: case for case in all_cases() if case.name in NAMES}
    references.prepare(chosen.values())
    return chosen


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 CPUs")
@pytest.mark.parametrize("cpu", CPUS)
@pytest.mark.parametrize("name", NAMES)
def test_matches_paddle(name, cpu, cases, references):
    if CPUS[cpu] not in host_flags():
        pytest.skip(f"this machine lacks {CPUS[cpu]}")
    case = cases[name]
    mode = "dynamic" if "dynamic" in case.modes else "static"
    Trial(case, mode, cpu).check(references)


@pytest.mark.parametrize("name", NAMES)
def test_wide_vectors_match_paddle_on_any_host(name, cases, references, tmp_path):
    case = cases[name]
    reference = references.of_case(
        case, "dynamic" if "dynamic" in case.modes else "static"
    )
    model = compile_with_schedules(pdop.load(reference.directory), "znver4", tmp_path)
    assert_reproduces(model, reference.runs, case.tolerance, floor=case.floor)


def uses_half_precision(case):
    named = any(dtype in case.name for dtype in HALF_TYPES)
    return named or any(tensor.dtype in HALF_TYPES for tensor in case.tensors)


COMPILED = [case for case in all_cases() if not (case.always_raises or case.xfail)]


@pytest.fixture(scope="module")
def exported(request, references):
    is_exhaustive = request.config.getoption("--all")
    references.prepare(c for c in COMPILED if is_exhaustive or uses_half_precision(c))
    return references


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case,
            id=case.name,
            marks=[] if uses_half_precision(case) else [pytest.mark.exhaustive],
        )
        for case in COMPILED
    ],
)
def test_compiles_for_cpus_with_half_precision(case, exported):
    """LLVM aborts where it cannot select an instruction, whatever the host is."""
    for mode in case.modes[:2]:
        reference = exported.of_case(case, mode)
        for cpu in HALF_PRECISION_CPUS:
            try:
                model = pdop.compile(reference.directory, "linalg", cpu=cpu)
            except pdop.Error as error:
                assert "cannot run on this machine" in str(error)
            else:
                assert_reproduces(model, reference.runs, case.tolerance)


def test_only_instructions_that_code_can_use_are_demanded():
    module = build_module(pd_op.relu, [None])
    # Each also has features that only an intrinsic would use.
    for cpu, usable in ("bdver4", "xop"), ("znver4", "avx512f"):
        try:
            pdop.compile(module, cpu=cpu)
        except pdop.Error as error:
            lacking = set(str(error).partition("lacks ")[2].split(", "))
            assert not lacking & {"lwp", "mwaitx", "pku", "rdpru", "wbnoinvd"}
            assert (usable in lacking) == (usable not in host_flags())
        else:
            assert usable in host_flags()
