"""Runs one engine in a process of its own.

`Worker` starts this file under the engine's interpreter, and calls the methods of
`Service` there by name. Requests and replies are lines of JSON.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import engines
import numpy as np
import onnx_model


class WorkerError(Exception):
    """An engine failed, crashed or gave a wrong result."""


def read_arrays(file: str | Path) -> engines.Arrays:
    with np.load(file) as archive:
        return list(archive.values())


class Service:
    """The worker's side."""

    def __init__(self, inputs_file: str) -> None:
        self.inputs = read_arrays(inputs_file)

    def convert(self, program: str, cache: str) -> tuple[str, int]:
        converted = onnx_model.convert(Path(program), Path(cache))
        return str(converted), onnx_model.count_flops(converted, self.inputs)

    def import_engine(self, library: str, options: dict[str, Any]) -> str:
        self.engine = engines.IMPORTERS[library](**options)
        return self.engine.version

    def load(self, model: str, threads: int) -> float:
        start = time.perf_counter()
        self.run = self.engine.load(Path(model), threads)
        return time.perf_counter() - start

    def run_once(self, outputs_file: str) -> float:
        start = time.perf_counter()
        outputs = self.run(self.inputs)
        seconds = time.perf_counter() - start
        np.savez(outputs_file, *outputs)
        return seconds

    def time_runs(self, seconds: float) -> list[float]:
        """Runs the model for so long, but at least once, and returns each time."""
        # This run wakes the thread pool and refills the caches.
        self.run(self.inputs)
        times: list[float] = []
        deadline = time.perf_counter() + seconds
        while not times or time.perf_counter() < deadline:
            start = time.perf_counter()
            self.run(self.inputs)
            times.append(time.perf_counter() - start)
        return times

    def peak_resident_bytes(self) -> int:
        # The figure from getrusage() would start at the parent's size.
        status = Path("/proc/self/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])


class Worker(contextlib.AbstractContextManager["Worker"]):
    """The benchmark's side."""

    def __init__(self, python: str, inputs_file: Path, threads: int) -> None:
        self.log = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        self.process = subprocess.Popen(
            [python, __file__, inputs_file],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            bufsize=0,
            env=os.environ | {"OMP_NUM_THREADS": str(threads)},
        )

    def call(self, method: str, *arguments: object) -> Any:
        assert self.process.stdin and self.process.stdout
        request = json.dumps([method, arguments], default=os.fspath)
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(f"{request}\n".encode())
        line = self.process.stdout.readline()
        if not line:
            status = self.process.wait()
            self.log.seek(0)
            last_words = "".join(self.log.readlines()[-5:]).strip()
            raise WorkerError(f"the process ended with status {status}: {last_words}")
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


def serve(inputs_file: str) -> None:
    # Engines print to standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    service = Service(inputs_file)
    for line in sys.stdin:
        method, arguments = json.loads(line)
        try:
            reply = {"result": getattr(service, method)(*arguments)}
        except Exception as error:  # Every library has its own kinds.
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
