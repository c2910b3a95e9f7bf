"""Checks and times every engine on one workload."""

import contextlib
import statistics
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from engines import Arrays
from worker import Worker, WorkerError, read_arrays
from workloads import Workload

# Of the reference's largest value. Paddle's mean over a mostly blank page can be off
# by 2e-4, and a text detector's sigmoid is steep: ONNX Runtime and OpenVINO agree
# to about 1e-4 on such pages, yet are up to 2.5e-3 from Paddle.
TOLERANCE = 5e-3
# An idle OpenMP thread spins for 0.2 s, on a core that the next engine needs.
PAUSE_SECONDS = 0.25


@dataclass(frozen=True)
class Settings:
    backends: list[str]
    threads: int
    rounds: int
    seconds: float
    paddle_python: str
    peers_python: str
    onnx_cache: Path


@dataclass(frozen=True)
class Contender:
    """An engine. Of its `interpreters`, the first that gets it right is timed."""

    name: str
    library: str
    interpreters: list[str]
    model: Path
    options: dict[str, Any] = field(default_factory=dict)


@dataclass
class Timing:
    engine: str
    version: str
    is_peer: bool
    load_seconds: float
    first_run_seconds: float
    peak_resident_bytes: int = 0
    rounds: list[list[float]] = field(default_factory=list)

    @property
    def median_seconds(self) -> float:
        return statistics.median(map(statistics.median, self.rounds))


@dataclass(frozen=True)
class Failure:
    engine: str
    is_peer: bool
    reason: str


@dataclass
class Comparison:
    workload: Workload
    flops: int | None = None
    timings: list[Timing] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


def check_outputs(outputs: Arrays, reference: Arrays) -> None:
    shapes, expected = ([a.shape for a in arrays] for arrays in (outputs, reference))
    if shapes != expected:
        raise WorkerError(f"its outputs have shapes {shapes}, and Paddle's {expected}")
    for index, (ours, theirs) in enumerate(zip(outputs, reference, strict=True)):
        allowed = 0.0
        if np.issubdtype(theirs.dtype, np.floating):
            allowed = TOLERANCE * np.abs(theirs[np.isfinite(theirs)]).max(initial=0)
        if not np.allclose(ours, theirs, rtol=0, atol=allowed, equal_nan=True):
            error = np.abs(ours.astype(float) - theirs).max()
            raise WorkerError(
                f"output {index} is {error:.2g} from Paddle's; {allowed:.2g} is allowed"
            )


class Experiment:
    """The measurement of one workload. Its files are kept in `scratch`."""

    def __init__(self, workload: Workload, settings: Settings, scratch: Path) -> None:
        self.program = workload.program
        self.settings = settings
        self.result = Comparison(workload)
        self.inputs_file = scratch / "inputs.npz"
        self.outputs_file = scratch / "outputs.npz"
        np.savez(self.inputs_file, *workload.make_inputs())

    def run(self) -> Comparison:
        """Raises `WorkerError` if Paddle itself cannot run the workload."""
        reference = self.compute_reference()
        with contextlib.ExitStack() as workers:
            running = []
            for contender in self.list_contenders():
                if started := self.start(contender, reference, workers):
                    running.append(started)
            self.time_rounds(running)
        self.result.timings = [timing for _, timing in running]
        return self.result

    def spawn(self, python: str) -> Worker:
        return Worker(python, self.inputs_file, self.settings.threads)

    def compute_reference(self) -> Arrays:
        with self.spawn(self.settings.paddle_python) as worker:
            worker.call("import_engine", "paddle", {"onednn": False})
            worker.call("load", self.program, self.settings.threads)
            worker.call("run_once", self.outputs_file)
        return read_arrays(self.outputs_file)

    def list_contenders(self) -> list[Contender]:
        peers = self.settings.peers_python
        contenders = [
            Contender(
                f"PdOp {name}",
                "pdop",
                [sys.executable],
                self.program,
                {"backend": name},
            )
            for name in self.settings.backends
        ]
        if onnx_file := self.convert_to_onnx():
            contenders += [
                Contender("ONNX Runtime", "onnxruntime", [peers], onnx_file),
                Contender("OpenVINO", "openvino", [peers], onnx_file),
            ]
        paddles = [self.settings.paddle_python, peers]
        return [
            *contenders,
            Contender(
                "Paddle oneDNN", "paddle", paddles, self.program, {"onednn": True}
            ),
        ]

    def convert_to_onnx(self) -> Path | None:
        try:
            with self.spawn(self.settings.peers_python) as worker:
                onnx_file, self.result.flops = worker.call(
                    "convert", self.program, self.settings.onnx_cache
                )
        except WorkerError as error:
            self.result.failures.append(Failure("paddle2onnx", True, str(error)))
            return None
        return Path(onnx_file)

    def start(
        self, contender: Contender, reference: Arrays, workers: contextlib.ExitStack
    ) -> tuple[Worker, Timing] | None:
        """Loads, checks and warms up an engine, or records why that failed."""
        is_peer = contender.library != "pdop"
        for python in contender.interpreters:
            worker = workers.enter_context(self.spawn(python))
            version = ""
            try:
                version = worker.call(
                    "import_engine", contender.library, contender.options
                )
                time.sleep(PAUSE_SECONDS)
                load = worker.call("load", contender.model, self.settings.threads)
                first_run = worker.call("run_once", self.outputs_file)
                check_outputs(read_arrays(self.outputs_file), reference)
                worker.call("time_runs", self.settings.seconds)
            except WorkerError as error:
                worker.close()
                engine = f"{contender.name} {version}".strip()
                self.result.failures.append(Failure(engine, is_peer, str(error)))
            else:
                return worker, Timing(contender.name, version, is_peer, load, first_run)
        return None

    def time_rounds(self, running: list[tuple[Worker, Timing]]) -> None:
        """Lets the engines take turns, so that a drift in speed touches all alike.

        An engine that fails is taken out of `running`.
        """
        for _ in range(self.settings.rounds):
            for worker, timing in list(running):
                time.sleep(PAUSE_SECONDS)
                try:
                    timing.rounds.append(
                        worker.call("time_runs", self.settings.seconds)
                    )
                    timing.peak_resident_bytes = worker.call("peak_resident_bytes")
                except WorkerError as error:
                    running.remove((worker, timing))
                    failure = Failure(timing.engine, timing.is_peer, str(error))
                    self.result.failures.append(failure)
