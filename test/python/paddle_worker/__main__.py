"""Usage: python -m paddle_worker SCRATCH RESULTS

Runs the jobs in SCRATCH/jobs. Each writes a log and a directory in SCRATCH, and
the directory moves to RESULTS only when it is complete.
"""

import os
import pickle
import pkgutil
import signal
import sys
import traceback
from pathlib import Path

import paddle

SECONDS_PER_JOB = 600


def redirect_output(path):
    """Works on the descriptors, to catch what Paddle's C++ prints as it crashes."""
    with path.open("w") as log:
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
            os.dup2(log.fileno(), stream.fileno())


def main(scratch, results):
    for job in pickle.loads((scratch / "jobs").read_bytes()):
        redirect_output(scratch / f"{job.key}.log")
        # A hang becomes a crash, after which the harness resumes with the next job.
        signal.alarm(SECONDS_PER_JOB)
        directory = scratch / job.key
        directory.mkdir()
        try:
            with paddle.static.scope_guard(paddle.static.Scope()):
                pkgutil.resolve_name(job.task)(directory, *job.arguments)
        except Exception:
            traceback.print_exc()
        else:
            directory.rename(results / job.key)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
