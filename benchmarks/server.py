"""Measures PdOp as a guest in a server: idle, crowded, and asked to shrink.

Each figure compares two ways of calling one model, which take turns.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from machine import cpu_name
from workloads import WorkloadError, parse_workload

import pdop
from pdop import inference

ROUNDS = 9
TURN_SECONDS = 0.5
PAUSE_SECONDS = 0.05
CALLERS = 8

type Call = Callable[[], object]


def measure_call(call: Call, clock: Callable[[], float] = time.perf_counter) -> float:
    """Repeats a call for one turn, and returns its mean time by `clock`."""
    calls, start, deadline = 0, clock(), time.perf_counter() + TURN_SECONDS
    while time.perf_counter() < deadline:
        call()
        calls += 1
    return (clock() - start) / calls


def take_turns(
    plain: Callable[[], float], other: Callable[[], float]
) -> tuple[float, float]:
    times = [(plain(), other()) for _ in range(ROUNDS)]
    first, second = map(statistics.median, zip(*times, strict=True))
    return first, second


def measure_callers(call: Call) -> float:
    """The time for each call, over all callers."""
    with ThreadPoolExecutor(CALLERS) as pool:
        return 1 / sum(
            1 / seconds for seconds in pool.map(measure_call, [call] * CALLERS)
        )


@contextlib.contextmanager
def busy_cores() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for core in os.sched_getaffinity(0):
            command = [sys.executable, "-S", "-c", "while True: pass"]
            process = stack.enter_context(subprocess.Popen(command))
            stack.callback(process.kill)
            os.sched_setaffinity(process.pid, [core])
        yield


def count_workers() -> int:
    names = (task / "comm" for task in Path("/proc/self/task").iterdir())
    return sum(name.read_text() == "pdop-worker\n" for name in names)


def report(name: str) -> None:
    workload = parse_workload(name)()
    program, inputs = workload.programs[0], workload.calls[0].inputs
    model = pdop.compile(program)
    config = inference.Config(program)
    config.set_cpu_math_library_num_threads(model.threads)
    predictor = inference.create_predictor(config)

    def call() -> None:
        model(*inputs)

    def pause_and_call() -> None:
        time.sleep(PAUSE_SECONDS)
        call()

    def measure_when_busy() -> float:
        with busy_cores():
            return measure_call(call)

    def run_and_shrink() -> None:
        predictor.run(inputs)
        predictor.try_shrink_memory()

    call()
    print(f"\n{name} on {model.threads} threads")
    dense, sparse = take_turns(
        lambda: measure_call(call, time.process_time),
        lambda: measure_call(pause_and_call, time.process_time),
    )
    print(f"  CPU time: {dense * 1e3:.2f} ms back to back, {sparse * 1e3:.2f} ms apart")
    one, many = take_turns(lambda: measure_call(call), lambda: measure_callers(call))
    print(f"  {CALLERS} callers: {one / many:.2f} times the throughput of one")
    quiet, busy = take_turns(lambda: measure_call(call), measure_when_busy)
    print(f"  a busy process on every core: {busy / quiet:.2f} times as long")
    kept, shrunk = take_turns(
        lambda: measure_call(lambda: predictor.run(inputs)),
        lambda: measure_call(run_and_shrink),
    )
    print(f"  try_shrink_memory after each run: {shrunk / kept:.2f} times as long")
    print(f"  workers: {count_workers()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench server", description=__doc__)
    parser.add_argument(
        "workloads",
        nargs="*",
        default=["lcnet_x1_0_doc_ori", "ocrv5_mobile_det"],
        metavar="WORKLOAD",
        help="as for ./dev bench",
    )
    names = parser.parse_args().workloads
    print(cpu_name())
    try:
        for name in names:
            report(name)
    except WorkloadError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
