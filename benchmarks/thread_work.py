"""Compares the CPU time of a call on 16 threads with that on one.

Threads repeat the rows where their shares meet. On a machine with fewer cores, the
figure also holds the cost of switching between the threads.
"""

import argparse
import statistics
import time

from engines import Arrays
from machine import cpu_name
from workloads import SUITE, parse_workload

import pdop

THREADS = 16
TURN_SECONDS = 0.1


def measure_work(model: pdop.Model, inputs: Arrays) -> float:
    calls, start = 0, time.process_time()
    while time.process_time() < start + TURN_SECONDS:
        model(*inputs)
        calls += 1
    return (time.process_time() - start) / calls


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench threads", description=__doc__)
    parser.add_argument("workloads", nargs="*", default=SUITE, metavar="WORKLOAD")
    parser.add_argument("--rounds", type=int, default=7, help="default: 7")
    arguments = parser.parse_args()
    print(cpu_name())
    for name in arguments.workloads:
        workload = parse_workload(name)()
        inputs = workload.calls[0].inputs
        one, many = (
            pdop.compile(workload.programs[0], threads=n) for n in (1, THREADS)
        )
        ratios = [
            measure_work(many, inputs) / measure_work(one, inputs)
            for _ in range(arguments.rounds)
        ]
        print(f"{name:24}{statistics.median(ratios):.2f}", flush=True)


if __name__ == "__main__":
    main()
