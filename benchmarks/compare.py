"""Compares PdOp's speed with ONNX Runtime, OpenVINO, MNN, ncnn and Paddle Inference.

Each engine runs in a process of its own, and is timed only if its result matches
that of Paddle without oneDNN. Speed drifts from run to run, so compare ratios.
The exit status is 1 if PdOp fails on a workload, or Paddle gives no reference.
"./dev bench publish" then writes the results into docs/performance.md.
"""

import argparse
import math
import os
import sys
import tempfile
from collections.abc import Callable, Collection
from pathlib import Path

import report
from machine import cpu_name, measure_fma_peak
from measurement import Experiment, Settings
from results import BACKENDS, FAST, OTHER_ENGINES, Comparison, Failure, Results
from worker import WorkerError
from workloads import DEFAULTS, NAMED, ROOT, WorkloadError, parse_workload

from harness.jobs import PaddleError

NO_REFERENCE = "The reference"


def workload(text: str) -> str:
    try:
        parse_workload(text)
    except WorkloadError as error:
        raise argparse.ArgumentTypeError(error) from error
    return text


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def counts(text: str) -> list[int]:
    return [count(item) for item in text.split(",")]


def some_of(choices: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        if not {*text.split(",")} <= {*choices, "none"}:
            raise argparse.ArgumentTypeError(f"choose among {', '.join(choices)}")
        return text.split(",")

    return parse


def duration(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be finite and not negative")
    return float(text)


def output_file(text: str) -> Path:
    """Refuses a bad path at once, and not when the measurements are done."""
    file = Path(text)
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"cannot write to {file}")
    return file


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    add = parser.add_argument
    add(
        "workloads",
        nargs="*",
        type=workload,
        metavar="WORKLOAD",
        help=f"one of {', '.join(NAMED)}; or MODEL_PATH:1x3x640x640, with one shape "
        f"for each f32 input and commas between them (default: up to {DEFAULTS[-1]})",
    )
    add(
        "--backend",
        action="extend",
        type=some_of(BACKENDS),
        metavar="NAME,...",
        help=f"of {', '.join(BACKENDS)}, or none; the first runs on each number of "
        "threads, and all other engines on the most (default: auto,fast)",
    )
    add(
        "--peer",
        action="extend",
        type=some_of(OTHER_ENGINES),
        metavar="NAME,...",
        help=f"of {', '.join(OTHER_ENGINES)}, or none (default: all but paddle)",
    )
    add("--threads", type=counts, default=[1, 2], metavar="N,...", help="default: 1,2")
    add("--rounds", type=count, default=11, help="turns for each engine (default: 11)")
    add("--seconds", type=duration, default=0.1, help="of one turn (default: 0.1)")
    add(
        "--json",
        type=output_file,
        default=ROOT / "build/bench.json",
        metavar="FILE",
        help="where to save the results (default: build/bench.json)",
    )
    return parser.parse_args()


def provided_by_dev(variable: str) -> str:
    if variable not in os.environ:
        sys.exit(f"error: {variable} is not set; run this through ./dev bench")
    return os.environ[variable]


def chosen(names: list[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name != "none"]


def compare(name: str, settings: Settings) -> Comparison:
    try:
        prepared = parse_workload(name)()
        with tempfile.TemporaryDirectory(prefix="pdop-bench-") as scratch:
            return Experiment(name, prepared, settings, Path(scratch)).run()
    except (PaddleError, WorkerError) as error:
        return Comparison(name, failures=[Failure(NO_REFERENCE, str(error))])


def main() -> int:
    arguments = parse_arguments()
    settings = Settings(
        backends=chosen(arguments.backend or ["auto", FAST]),
        peers=chosen(arguments.peer or [e for e in OTHER_ENGINES if e != "paddle"]),
        threads=sorted(set(arguments.threads)),
        rounds=arguments.rounds,
        seconds=arguments.seconds,
        paddle_python=provided_by_dev("PDOP_PADDLE_PYTHON"),
        peers_python=provided_by_dev("PDOP_PEERS_PYTHON"),
        mobile_python=provided_by_dev("PDOP_MOBILE_PYTHON"),
    )
    results = Results(cpu_name(), {n: measure_fma_peak(n) for n in settings.threads})
    print(report.format_machine(results))
    for name in dict.fromkeys(arguments.workloads or DEFAULTS):
        print(f"\n{name}", flush=True)
        try:
            results.comparisons.append(compare(name, settings))
        except WorkloadError as error:
            print(f"  skipped: {error}; see PDOP_MODELS")
            if arguments.workloads:
                return 1
            continue
        print(report.format_comparison(results.comparisons[-1], results), flush=True)
        # An interrupted run keeps what it has measured.
        results.save(arguments.json)
    print(f"\n{report.format_summary(results)}")

    failed = [f.engine for result in results.comparisons for f in result.failures]
    return int(any(engine.startswith(("PdOp", NO_REFERENCE)) for engine in failed))


if __name__ == "__main__":
    sys.exit(main())
