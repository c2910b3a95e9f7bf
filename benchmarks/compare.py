"""Compares PdOp's speed with ONNX Runtime, OpenVINO and Paddle Inference.

Each engine runs in a process of its own, and is timed only if its result matches
that of Paddle without oneDNN. Speed drifts from run to run, so compare ratios.
The exit status is 1 if PdOp fails on a workload, or Paddle gives no reference.
"""

import argparse
import math
import os
import sys
import tempfile
from pathlib import Path

import report
from machine import describe_machine
from measurement import Comparison, Experiment, Failure, Settings
from worker import WorkerError
from workloads import NAMED, Workload, WorkloadError, default_workloads, parse_workload


def workload(text: str) -> Workload:
    try:
        return parse_workload(text)
    except WorkloadError as error:
        raise argparse.ArgumentTypeError(error) from error


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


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
    parser.add_argument(
        "workloads",
        nargs="*",
        type=workload,
        metavar="WORKLOAD",
        help=f"one of {', '.join(NAMED)}; or MODEL_PATH:1x3x640x640, with one shape "
        "for each f32 input and commas between them (default: the published models "
        "in PDOP_MODELS)",
    )
    parser.add_argument(
        "--backend",
        action="append",
        choices=["auto", "linalg", "onednn"],
        help="a backend of PdOp to time; may be repeated (default: auto)",
    )
    parser.add_argument(
        "--threads", type=count, default=2, help="for every engine (default: 2)"
    )
    parser.add_argument(
        "--rounds", type=count, default=5, help="turns for each engine (default: 5)"
    )
    parser.add_argument(
        "--seconds", type=duration, default=0.3, help="of one turn (default: 0.3)"
    )
    parser.add_argument(
        "--json", type=output_file, metavar="FILE", help="also write the results here"
    )
    return parser.parse_args()


def provided_by_dev(variable: str) -> str:
    if variable not in os.environ:
        sys.exit(f"error: {variable} is not set; run this through ./dev bench")
    return os.environ[variable]


def compare(workload: Workload, settings: Settings, scratch: Path) -> Comparison:
    try:
        return Experiment(workload, settings, scratch).run()
    except WorkerError as error:
        failure = Failure("Paddle's reference run", False, str(error))
        return Comparison(workload, failures=[failure])


def main() -> int:
    arguments = parse_arguments()
    settings = Settings(
        backends=list(dict.fromkeys(arguments.backend or ["auto"])),
        threads=arguments.threads,
        rounds=arguments.rounds,
        seconds=arguments.seconds,
        paddle_python=provided_by_dev("PDOP_PADDLE_PYTHON"),
        peers_python=provided_by_dev("PDOP_PEERS_PYTHON"),
        onnx_cache=Path(provided_by_dev("PDOP_DEV_CACHE")) / "onnx",
    )
    workloads = arguments.workloads or default_workloads()

    comparisons = []
    with tempfile.TemporaryDirectory(prefix="pdop-bench-") as scratch:
        machine = describe_machine(settings.threads, Path(scratch))
        print(report.format_machine(machine))
        for chosen in workloads:
            print(f"\n{chosen.name} at {chosen.shapes}", flush=True)
            comparisons.append(compare(chosen, settings, Path(scratch)))
            print(report.format_comparison(comparisons[-1], machine))
    print(f"\n{report.LEGEND}")

    if arguments.json:
        report.write_json(arguments.json, comparisons, machine)
    failures = [failure for result in comparisons for failure in result.failures]
    return 0 if all(failure.is_peer for failure in failures) else 1


if __name__ == "__main__":
    sys.exit(main())
