"""A few op cases on code for SSE4.2 and AVX2. `./dev test --cpu=NAME` runs them all."""

import platform
from pathlib import Path

import pytest

from harness.cases import all_cases
from harness.trials import Trial

# Each CPU, with the flag in /proc/cpuinfo that shows that its code runs here.
CPUS = {"x86-64-v2": "sse4_2", "x86-64-v3": "avx2"}

# Register tiles, reductions, gathers, and what needs FMA, F16C or rounding.
NAMES = (
    "conv2d/3x3",
    "conv2d/1x1",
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


@pytest.fixture(scope="module")
def cases(references):
    chosen = {case.name: case for case in all_cases() if case.name in NAMES}
    references.prepare(chosen.values())
    return chosen


@pytest.mark.skipif(platform.machine() != "x86_64", reason="names x86 CPUs")
@pytest.mark.parametrize("cpu", CPUS)
@pytest.mark.parametrize("name", NAMES)
def test_matches_paddle(name, cpu, cases, references):
    if CPUS[cpu] not in Path("/proc/cpuinfo").read_text().split():
        pytest.skip(f"this machine lacks {CPUS[cpu]}")
    case = cases[name]
    mode = "dynamic" if "dynamic" in case.modes else "static"
    Trial(case, mode, cpu).check(references)
