"""Describes the machine that the benchmark runs on."""

import platform
import subprocess
from pathlib import Path

from cache import cached


def cpu_name() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        key, _, value = line.partition(":")
        if key.strip() == "model name":
            return value.strip()
    return platform.machine()


def measure_fma_peak(threads: int) -> float:
    source = Path(__file__).with_name("FmaPeak.cpp")
    flags = ["-std=c++17", "-O2", "-march=native", "-ffp-contract=fast", "-pthread"]

    def build(folder: Path) -> None:
        subprocess.run(["clang++", *flags, source, "-o", folder / "peak"], check=True)

    folder = cached("fma-peak", [source, flags, cpu_name()], build)
    return float(subprocess.check_output([folder / "peak", str(threads)]))
