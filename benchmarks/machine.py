"""Describes the machine that the benchmark runs on."""

import platform
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Machine:
    cpu: str
    threads: int
    peak_flops_per_second: float


def cpu_name() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        key, _, value = line.partition(":")
        if key.strip() == "model name":
            return value.strip()
    return platform.machine()


def measure_fma_peak(threads: int, scratch: Path) -> float:
    source = Path(__file__).with_name("FmaPeak.cpp")
    program = scratch / "fma-peak"
    flags = ["-std=c++17", "-O2", "-march=native", "-ffp-contract=fast", "-pthread"]
    subprocess.run(["clang++", *flags, source, "-o", program], check=True)
    return float(subprocess.check_output([program, str(threads)]))


def describe_machine(threads: int, scratch: Path) -> Machine:
    return Machine(cpu_name(), threads, measure_fma_peak(threads, scratch))
