"""Measures PdOp as a guest in a server: idle, crowded, and asked to shrink.

Each figure compares two ways of calling one model, which take turns.
"""

import argparse
import contextlib
import operator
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

ROUNDS = 21
TURN_SECONDS = 0.25
PAUSE_SECONDS = 0.05
CALLERS = 8

type Call = Callable[[], object]


def measure_call(
    call: Call,
    clock: Callable[[], float] = time.perf_counter,
    seconds: float = TURN_SECONDS,
) -> float:
    """Repeats a call for one turn, and returns its mean time by `clock`."""
    calls, start, deadline = 0, clock(), time.perf_counter() + seconds
    while time.perf_counter() < deadline:
        call()
        calls += 1
    return (clock() - start) / calls


def take_turns(
    first: Callable[[], float],
    second: Callable[[], float],
    compare: Callable[[float, float], float] = operator.truediv,
) -> float:
    """Compares neighbouring turns, because the machine's speed drifts."""
    return statistics.median(compare(first(), second()) for _ in range(ROUNDS))


def measure_callers(call: Call) -> float:
    """The time for each call, over all callers and until the last has ended."""

    def repeat() -> int:
        calls = 0
        while time.perf_counter() < start + TURN_SECONDS:
            call()
            calls += 1
        return calls

    start = time.perf_counter()
    with ThreadPoolExecutor(CALLERS) as pool:
        counts = [pool.submit(repeat) for _ in range(CALLERS)]
    return (time.perf_counter() - start) / sum(count.result() for count in counts)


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
    extra = take_turns(
        lambda: measure_call(pause_and_call, time.process_time),
        lambda: measure_call(call, time.process_time),
        operator.sub,
    )
    print(f"  calls apart, not back to back: {extra * 1e3:+.2f} ms of CPU time each")
    ratio = take_turns(lambda: measure_call(call), lambda: measure_callers(call))
    print(f"  {CALLERS} callers: {ratio:.2f} times the throughput of one")
    ratio = take_turns(measure_when_busy, lambda: measure_call(call))
    print(f"  a busy process on every core: {ratio:.2f} times as long")
    ratio = take_turns(
        lambda: measure_call(run_and_shrink),
        lambda: measure_call(lambda: predictor.run(inputs)),
    )
    print(f"  try_shrink_memory after each run: {ratio:.2f} times as long")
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
