"""Measures the libraries of pd-compile: size, time to open, speed, and Arm's tiles.

A speed is relative to `pdop.compile`, for the host's CPU and for the default one.
"""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from engines import Arrays
from machine import cpu_name
from server import measure_call
from workloads import parse_workload

import pdop
from harness.inner_loops import find_loops, share_of_peak

MODELS = ["ocrv5_mobile_det", "ocrv5_mobile_rec", "resnet50", "encoder"]
TURN_SECONDS = 0.1
# A whole tile has at least 16 sums, and takes four steps in a trip.
PRODUCTS_OF_MAIN_TILE = 64


def measure_turn(model: pdop.Model, inputs: Arrays) -> float:
    model(*inputs)
    return measure_call(lambda: model(*inputs), seconds=TURN_SECONDS)


def count_weight_bytes(library: Path) -> int:
    sizes = subprocess.check_output(["llvm-size", "-A", library], text=True)
    return int(re.findall(r"^pdop_weights +(\d+)", sizes, re.M)[0])


def rate_tiles(library: Path) -> list[float]:
    """Each main tile's share of the FMA peak of a Neoverse N1."""
    return [
        share_of_peak(loop)
        for loop in set(find_loops(library, "fmla"))
        if len(re.findall(r"fmla.*\]", loop)) >= PRODUCTS_OF_MAIN_TILE
    ]


def report(name: str, folder: Path, rounds: int) -> None:
    workload = parse_workload(name)()
    program, inputs = workload.programs[0], workload.calls[0].inputs
    usual = pdop.compile(program)
    for cpu in "host", "x86-64-v3", "neoverse-n1":
        library = folder / f"lib{cpu}.so"
        subprocess.run(["pd-compile", program, "-o", library, "--cpu", cpu], check=True)
        weights = count_weight_bytes(library)
        line = f"{name:18}{cpu:13}{weights / 1e6:6.1f} MB of weights"
        line += f" + {(library.stat().st_size - weights) / 1e6:.2f} MB"
        if cpu == "neoverse-n1":
            shares = rate_tiles(library)
            line += f", {len(shares)} tiles at {min(shares):.0%} of peak or more"
            line += f" (median {statistics.median(shares):.0%})"
        else:
            start = time.perf_counter()
            model = pdop.compile(library)
            line += f", opens in {(time.perf_counter() - start) * 1e3:.1f} ms"
            ratio = statistics.median(
                measure_turn(model, inputs) / measure_turn(usual, inputs)
                for _ in range(rounds)
            )
            line += f", takes {ratio:.2f} of the time"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench libraries", description=__doc__)
    parser.add_argument("workloads", nargs="*", default=MODELS, metavar="WORKLOAD")
    parser.add_argument("--rounds", type=int, default=15, help="default: 15")
    arguments = parser.parse_args()
    print(cpu_name())
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.workloads:
            report(name, Path(folder), arguments.rounds)


if __name__ == "__main__":
    main()
