"""Runs one engine in a process of its own.

`Worker` starts this file under the engine's interpreter, and calls the methods of
`Service` there by name. Requests and replies are lines of JSON.
"""

import contextlib
import json
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import engines
import mobile_model
import numpy as np
import onnx_model

# Each turn starts by waking the thread pool and refilling the caches. That makes no
# difference to a long call.
WARM_UP_SECONDS = 0.03
LONG_CALL_SECONDS = 0.5


class WorkerError(Exception):
    """An engine failed, crashed or gave a wrong result."""


def read_arrays(file: str | Path) -> engines.Arrays:
    with np.load(file) as archive:
        return list(archive.values())


def read_process_size(field: str) -> int:
    status = Path("/proc/self/status").read_text()
    return 1024 * int(status.partition(f"{field}:")[2].split()[0])


# The index of a loaded model, and the file that holds its inputs.
Call = tuple[int, str]


class Service:
    """The worker's side."""

    def __init__(self) -> None:
        self.models: list[engines.Run] = []

    def convert(self, program: str, inputs: str, is_static: bool, folder: str) -> None:
        onnx_model.convert(Path(program), read_arrays(inputs), is_static, Path(folder))

    def list_names(self, onnx_file: str) -> dict[str, list[str]]:
        return mobile_model.list_names(Path(onnx_file))

    def convert_for_mobile(
        self, engine: str, onnx_file: str, inputs: str, folder: str
    ) -> None:
        mobile_model.convert(engine, Path(onnx_file), read_arrays(inputs), Path(folder))

    def import_engine(self, library: str, options: dict[str, Any]) -> str:
        self.engine = engines.IMPORTERS[library](**options)
        return self.engine.version

    def load(self, model: str, threads: int, shapes: engines.Shapes) -> float:
        start = time.perf_counter()
        self.models.append(self.engine.load(Path(model), threads, shapes))
        return time.perf_counter() - start

    def run_once(self, call: Call, outputs_file: str) -> float:
        inputs = read_arrays(call[1])
        start = time.perf_counter()
        outputs = self.models[call[0]](inputs)
        seconds = time.perf_counter() - start
        np.savez(outputs_file, *outputs)
        return seconds

    def time_runs(self, call: Call, seconds: float) -> list[float]:
        """Runs the model for so long, but at least once, and returns each time."""
        run, inputs = self.models[call[0]], read_arrays(call[1])

        def repeat(seconds: float) -> list[float]:
            times: list[float] = []
            deadline = time.perf_counter() + seconds
            while not times or time.perf_counter() < deadline:
                start = time.perf_counter()
                run(inputs)
                times.append(time.perf_counter() - start)
            return times

        warm_up = repeat(WARM_UP_SECONDS)
        return warm_up if warm_up[0] > LONG_CALL_SECONDS else repeat(seconds)

    def time_calls(self, calls: list[Call]) -> float:
        """Makes each call once, and returns their total time."""
        ready = [(self.models[index], read_arrays(file)) for index, file in calls]
        start = time.perf_counter()
        for run, inputs in ready:
            run(inputs)
        return time.perf_counter() - start

    def track_memory(self, shapes: list[list[int]]) -> list[int]:
        """Runs a picture of each shape, and returns the resident size after each."""
        # One array serves them all, so that any growth is the engine's.
        pixels = np.random.default_rng(0).random(max(map(math.prod, shapes)), "f4")
        sizes = []
        for shape in shapes:
            self.models[0]([pixels[: math.prod(shape)].reshape(shape)])
            sizes.append(read_process_size("VmRSS"))
        return sizes

    def peak_resident_bytes(self) -> int:
        # The figure from getrusage() would start at the parent's size.
        return read_process_size("VmHWM")


class Worker(contextlib.AbstractContextManager["Worker"]):
    """The benchmark's side.

    The process is stopped between calls, because an idle thread pool spins on cores
    that the next engine needs.
    """

    def __init__(self, python: str, threads: int) -> None:
        self.log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self.process = subprocess.Popen(
            [python, __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            bufsize=0,
            # If the benchmark dies, the kernel hangs up on a stopped group.
            process_group=0,
            env=os.environ | {"OMP_NUM_THREADS": str(threads), "PDOP_CACHE_LIMIT": ""},
        )

    def call(self, method: str, *arguments: object) -> Any:
        assert self.process.stdin and self.process.stdout
        request = json.dumps([method, arguments], default=os.fspath)
        self.process.send_signal(signal.SIGCONT)
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(f"{request}\n".encode())
        line = self.process.stdout.readline()
        if not line:
            status = self.process.wait()
            self.log.seek(0)
            last_words = "".join(self.log.readlines()[-5:]).strip()
            raise WorkerError(f"the process ended with status {status}: {last_words}")
        self.process.send_signal(signal.SIGSTOP)
        reply = json.loads(line)
        if "error" in reply:
            raise WorkerError(reply["error"])
        return reply["result"]

    def close(self) -> None:
        with self.process:
            self.process.kill()
        self.log.close()

    def __exit__(self, *exception: object) -> None:
        self.close()


def serve() -> None:
    # Engines print to standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    service = Service()
    for line in sys.stdin:
        method, arguments = json.loads(line)
        try:
            reply = {"result": getattr(service, method)(*arguments)}
        except Exception as error:  # Every library has its own kinds.
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve()
