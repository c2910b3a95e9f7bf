"""Checks and times every engine on one workload."""

import contextlib
import functools
import hashlib
import json
import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import mobile_model
import numpy as np
from cache import cached
from engines import Arrays
from results import (
    FAST,
    OPENVINO_DEFAULT,
    OTHER_ENGINES,
    Comparison,
    Failure,
    Timing,
    title_of,
)
from worker import Worker, WorkerError, read_arrays
from workloads import Call, Workload

# Of the reference's largest value. Paddle's mean over a mostly blank page can be off
# by 2e-4, and a text detector's sigmoid is steep: ONNX Runtime and OpenVINO agree
# to about 1e-4 on such pages, yet are up to 2.5e-3 from Paddle.
TOLERANCE = 5e-3
# The errors of these engines are reported, since they give up some precision.
TOLERANCES = {FAST: 3e-2, OPENVINO_DEFAULT: math.inf}

# A slow model gets fewer rounds than were asked for, but no fewer than this.
FEWEST_ROUNDS = 3
MOST_SECONDS = 25
CALLS_PER_TURN = 10
# This shares no factor with the stream's period, so it meets pages and lines.
CHECK_EVERY = 17


@dataclass(frozen=True)
class Settings:
    backends: list[str]
    peers: list[str]
    threads: list[int]
    rounds: int
    seconds: float
    paddle_python: str
    peers_python: str
    mobile_python: str


def check_outputs(
    outputs: Arrays, reference: Arrays, tolerance: float = TOLERANCE
) -> float:
    """Returns the largest error, as a share of its output's largest value."""
    shapes, expected = ([a.shape for a in arrays] for arrays in (outputs, reference))
    if shapes != expected:
        raise WorkerError(f"its outputs have shapes {shapes}, and Paddle's {expected}")
    errors = [0.0]
    for index, (ours, theirs) in enumerate(zip(outputs, reference, strict=True)):
        largest = np.abs(theirs[np.isfinite(theirs)]).max(initial=0) or 1
        differs = ~np.isclose(ours, theirs, rtol=0, atol=0, equal_nan=True)
        distance = np.abs(ours[differs].astype(float) - theirs[differs]).max(initial=0)
        errors.append(float(distance / largest))
        allowed = tolerance if np.issubdtype(theirs.dtype, np.floating) else 0
        if not errors[-1] <= allowed:
            raise WorkerError(
                f"output {index} is {errors[-1]:.2g} from Paddle's, over {allowed}"
            )
    return max(errors)


@functools.cache
def hash_model(program: Path) -> str:
    weights = program.with_suffix(".pdiparams")
    return hashlib.sha256(program.read_bytes() + weights.read_bytes()).hexdigest()


def translate_to_onnx(
    program: Path, inputs: Path, is_static: bool, peers_python: str
) -> Path:
    """Returns a folder with a file for each peer, named after it."""

    def fill(folder: Path) -> None:
        with Worker(peers_python, 1) as worker:
            worker.call("convert", program, inputs, is_static, folder)

    shapes = [array.shape for array in read_arrays(inputs)]
    sources = sorted(Path(__file__).parent.glob("onnx_*.py"))
    key = [hash_model(program), shapes, is_static, *sources, peers_python]
    return cached("onnx", key, fill)


def translate_for_mobile(
    engine: str, onnx_file: Path, inputs: Path, settings: Settings
) -> Path:
    def fill(folder: Path) -> None:
        with Worker(settings.mobile_python, 1) as worker:
            worker.call("convert_for_mobile", engine, onnx_file, inputs, folder)
        with Worker(settings.peers_python, 1) as worker:
            names = worker.call("list_names", onnx_file)
        (folder / mobile_model.NAMES_FILE).write_text(json.dumps(names))

    key = [engine, str(onnx_file), Path(mobile_model.__file__), settings.mobile_python]
    return cached("mobile", key, fill) / mobile_model.FILES[engine]


class Experiment:
    """The measurement of one workload. Its files are kept in `scratch`."""

    def __init__(
        self, name: str, workload: Workload, settings: Settings, scratch: Path
    ) -> None:
        self.workload = workload
        self.settings = settings
        self.scratch = scratch
        self.result = Comparison(name, workload.description, bool(workload.stream))
        self.running: list[tuple[Worker, Timing]] = []
        self.shapes = [
            [array.shape for array in call.inputs] if workload.is_static else None
            for call in workload.calls
        ]

    def run(self) -> Comparison:
        """Raises `WorkerError` if Paddle itself cannot run the workload."""
        workload = self.workload
        self.references = self.compute_references()
        self.onnx_files = self.convert_to_onnx()
        with contextlib.ExitStack() as workers:
            for engine, threads in self.list_contenders():
                self.start(engine, threads, workers)
            if workload.stream:
                self.time_stream()
            else:
                self.time_rounds()
            self.take_turns(0, self.read_memory)
        self.result.timings = [timing for _, timing in self.running]
        return self.result

    def save(self, calls: list[Call]) -> list[tuple[int, Path]]:
        """Returns calls in the form that a worker takes."""
        files = [self.scratch / f"inputs{index}.npz" for index in range(len(calls))]
        for call, file in zip(calls, files, strict=True):
            np.savez(file, *call.inputs)
        return [(call.program, file) for call, file in zip(calls, files, strict=True)]

    def compute_references(self) -> list[Path]:
        """Paddle's outputs for the workload's calls, then for those of its stream."""
        calls = self.workload.calls + self.workload.stream[::CHECK_EVERY]
        saved = self.save(calls)

        def fill(folder: Path) -> None:
            with Worker(
                self.settings.paddle_python, max(self.settings.threads)
            ) as worker:
                worker.call("import_engine", "paddle", {"onednn": False})
                for program in self.workload.programs:
                    worker.call("load", program, max(self.settings.threads), None)
                for index, call in enumerate(saved):
                    worker.call("run_once", call, folder / f"{index}.npz")

        inputs = hashlib.sha256(b"".join(a.tobytes() for c in calls for a in c.inputs))
        shapes = [array.shape for call in calls for array in call.inputs]
        programs = list(map(hash_model, self.workload.programs))
        key = [programs, shapes, inputs.digest(), self.settings.paddle_python]
        folder = cached("references", key, fill)
        return [folder / f"{index}.npz" for index in range(len(calls))]

    def convert_to_onnx(self) -> list[Path]:
        """Also notes the FLOPs. Returns nothing if no engine can use the files."""
        if not set(self.settings.peers) - {"paddle"}:
            return []
        try:
            folders = [
                translate_to_onnx(
                    self.workload.programs[index],
                    inputs,
                    self.workload.is_static,
                    self.settings.peers_python,
                )
                for index, inputs in self.save(self.workload.calls)
            ]
        except WorkerError as error:
            self.result.failures.append(Failure("paddle2onnx", str(error)))
            return []
        if not self.workload.stream:
            self.result.flops = json.loads((folders[0] / "flops.json").read_text())
        return folders

    def list_contenders(self) -> Iterator[tuple[str, int]]:
        """Only the first backend runs on fewer threads too, and not on a stream."""
        settings = self.settings
        peers = [p for p in settings.peers if self.onnx_files or p == "paddle"]
        if self.workload.stream:
            # Their converters fix the shapes.
            peers = [peer for peer in peers if peer not in mobile_model.FILES]
        most, *fewer = sorted(settings.threads, reverse=True)
        yield from ((engine, most) for engine in settings.backends + peers)
        for threads in [] if self.workload.stream else fewer:
            yield from ((engine, threads) for engine in settings.backends[:1])

    def start(self, engine: str, threads: int, workers: contextlib.ExitStack) -> None:
        """Loads and checks an engine, or records why that failed."""
        settings = self.settings
        pythons = [settings.peers_python if engine in OTHER_ENGINES else sys.executable]
        if engine in mobile_model.FILES:
            pythons = [settings.mobile_python]
        elif engine == "paddle":
            # The newer Paddle cannot run every model with oneDNN.
            pythons.insert(0, settings.paddle_python)

        for python in pythons:
            worker = workers.enter_context(Worker(python, threads))
            try:
                timing = self.load(worker, engine, threads)
                if engine not in OTHER_ENGINES:
                    self.load_from_cache(timing)
            except WorkerError as error:
                self.fail(worker, title_of(engine), error)
            else:
                self.running.append((worker, timing))
                return

    def load(self, worker: Worker, engine: str, threads: int) -> Timing:
        models, library, shapes = self.workload.programs, engine, self.shapes
        calls = self.save(self.workload.calls)
        options: dict[str, Any] = {}
        if engine == "paddle":
            options = {"onednn": True}
        elif engine in mobile_model.FILES:
            onnx_file = self.onnx_files[0] / "openvino.onnx"
            models = [
                translate_for_mobile(engine, onnx_file, calls[0][1], self.settings)
            ]
            shapes = [[array.shape for array in self.workload.calls[0].inputs]]
        elif engine in OTHER_ENGINES:
            if engine == OPENVINO_DEFAULT:
                library, options = "openvino", {"forces_f32": False}
            models = [folder / f"{library}.onnx" for folder in self.onnx_files]
        else:
            library = "pdop"
            options = {
                "backend": "auto" if engine == FAST else engine,
                "precision": FAST if engine == FAST else "f32",
                "cache": self.scratch / f"cache-{engine}-{threads}",
            }

        version = worker.call("import_engine", library, options)
        load = sum(
            worker.call("load", model, threads, fixed)
            for model, fixed in zip(models, shapes, strict=True)
        )
        timing = Timing(engine, threads, version, load, 0)
        timing.first_run_seconds = sum(
            self.run_checked(worker, timing, call, index)
            for index, call in enumerate(calls)
        )
        return timing

    def load_from_cache(self, timing: Timing) -> None:
        with Worker(sys.executable, timing.threads) as worker:
            again = self.load(worker, timing.engine, timing.threads)
            timing.cached_load_seconds = again.load_seconds
            timing.cached_peak_resident_bytes = worker.call("peak_resident_bytes")

    def fail(self, worker: Worker, engine: str, error: WorkerError) -> None:
        worker.close()
        self.result.failures.append(Failure(engine, str(error)))

    def run_checked(
        self, worker: Worker, timing: Timing, call: tuple[int, Path], reference: int
    ) -> float:
        outputs = self.scratch / "outputs.npz"
        seconds: float = worker.call("run_once", call, outputs)
        error = check_outputs(
            read_arrays(outputs),
            read_arrays(self.references[reference]),
            TOLERANCES.get(timing.engine, TOLERANCE),
        )
        timing.error = max(timing.error, error)
        return seconds

    def take_turns(self, first: int, turn: Callable[[Worker, Timing], None]) -> None:
        """Gives each engine a short turn, so that a drift in speed touches all alike.

        An engine that fails takes no further part.
        """
        first %= len(self.running) or 1
        for worker, timing in self.running[first:] + self.running[:first]:
            try:
                turn(worker, timing)
            except WorkerError as error:
                self.running.remove((worker, timing))
                self.fail(worker, title_of(timing.engine), error)

    def time_rounds(self) -> None:
        (call,) = self.save(self.workload.calls)

        def turn(worker: Worker, timing: Timing) -> None:
            times = worker.call("time_runs", call, self.settings.seconds)
            timing.turns.append(statistics.median(times))

        deadline = time.monotonic() + MOST_SECONDS
        for index in range(self.settings.rounds):
            if index < FEWEST_ROUNDS or time.monotonic() < deadline:
                self.take_turns(index, turn)

    def time_stream(self) -> None:
        """A call is checked after it is timed, since its shape must be new."""
        stream = self.workload.stream
        for first in range(0, len(stream), CALLS_PER_TURN):
            calls = self.save(stream[first : first + CALLS_PER_TURN])

            def turn(
                worker: Worker,
                timing: Timing,
                first: int = first,
                calls: list[tuple[int, Path]] = calls,
            ) -> None:
                timing.turns.append(worker.call("time_calls", calls))
                for index, call in enumerate(calls, first):
                    if index % CHECK_EVERY == 0:
                        reference = len(self.workload.calls) + index // CHECK_EVERY
                        self.run_checked(worker, timing, call, reference)

            self.take_turns(first // CALLS_PER_TURN, turn)

    @staticmethod
    def read_memory(worker: Worker, timing: Timing) -> None:
        timing.peak_resident_bytes = worker.call("peak_resident_bytes")
