"""Runs jobs in a Paddle child process, and caches the directories they write."""

import fcntl
import os
import pickle
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.fingerprint import fingerprint

_TEST_ROOT = Path(__file__).parents[1]

# The files that decide what a job writes.
_WORKER_SOURCES = (
    "legacy-requirements.txt",
    "requirements.txt",
    "paddle_worker/*.py",
    "harness/cases.py",
    "harness/runs.py",
    "harness/tensors.py",
)


class PaddleError(Exception):
    """Paddle gave no reference, so nothing is known about PdOp."""


@dataclass(frozen=True)
class Job:
    """A call `task(directory, *arguments)` in the worker."""

    # "module:function"
    task: str
    arguments: tuple
    # A fingerprint of all that the result depends on.
    key: str


@cache
def _worker_version():
    paths = [path for glob in _WORKER_SOURCES for path in sorted(_TEST_ROOT.glob(glob))]
    return fingerprint([path.read_bytes() for path in paths])


def _setting(variable):
    if variable not in os.environ:
        raise PaddleError(f"{variable} is not set; run the tests with ./dev test")
    return os.environ[variable]


class JobCache:
    """Results on disk. Any number of processes and checkouts may share them."""

    def __init__(self, root=None, python="PDOP_PADDLE_PYTHON"):
        """`python` is the variable that names the worker's interpreter."""
        self._python = python
        root = root or Path(_setting("PDOP_DEV_CACHE"), "references")
        self._root = root / fingerprint(python, _worker_version())
        self._root.mkdir(parents=True, exist_ok=True)
        # Failures stay out of the cache: the next test run tries again.
        self._failures = {}

    def result(self, job):
        """The directory that the job wrote. Runs the job if need be."""
        self.run([job])
        if job.key in self._failures:
            raise PaddleError(self._failures[job.key])
        return self._root / job.key

    def run(self, jobs):
        """Runs the jobs that have no result, in one process unless it crashes."""
        if not self._pending(jobs):
            return
        with (self._root / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            while pending := self._pending(jobs):
                with tempfile.TemporaryDirectory(dir=self._root) as scratch:
                    self._run_worker(pending, Path(scratch))

    def _pending(self, jobs):
        return [
            job
            for key, job in {job.key: job for job in jobs}.items()
            if key not in self._failures and not (self._root / key).exists()
        ]

    def _run_worker(self, jobs, scratch):
        (scratch / "jobs").write_bytes(pickle.dumps(jobs))
        settings = {
            "PYTHONPATH": str(_TEST_ROOT),
            "FLAGS_use_onednn": "0",
            "OMP_NUM_THREADS": "1",
        }
        worker = subprocess.run(
            [
                _setting(self._python),
                "-m",
                "paddle_worker",
                scratch,
                self._root,
            ],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=False,
        )
        # The worker opens a job's log as it starts the job.
        logs = {job.key: scratch / f"{job.key}.log" for job in jobs}
        started = [key for key, log in logs.items() if log.exists()]
        if not started:
            raise PaddleError(f"the Paddle worker did not start:\n{worker.stderr}")
        for key in started:
            if (self._root / key).exists():
                continue
            self._failures[key] = logs[key].read_text(errors="replace")
            if key == started[-1] and worker.returncode < 0:
                cause = signal.Signals(-worker.returncode).name
                self._failures[key] += f"\nThe Paddle worker died of {cause}."
