"""The default number of threads, in a process that imports Paddle."""

import os
import sys
from pathlib import Path

from ._capi import usable_cpus

_VARIABLE = "OMP_NUM_THREADS"


def _has_paddle_run() -> bool:
    return "paddle.base" in sys.modules


def _was_one_at_start() -> bool:
    return f"{_VARIABLE}=1".encode() in Path("/proc/self/environ").read_bytes().split(
        b"\0"
    )


_was_one_before_paddle = os.environ.get(_VARIABLE) == "1" and not _has_paddle_run()


def find_default_threads() -> int | None:
    """Importing Paddle sets the variable to 1, which the user has not asked for.

    Returns None where libpdop's own default is right.
    """
    if os.environ.get(_VARIABLE) != "1" or not _has_paddle_run():
        return None
    return None if _was_one_before_paddle or _was_one_at_start() else usable_cpus()
