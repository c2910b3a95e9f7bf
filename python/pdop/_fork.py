"""Keeps `fork` away from native code that other threads are running.

A child has only the thread that forked, so a lock that another held in LLVM, oneDNN
or the runtime would never be released. A fork therefore waits for such work to end.
"""

import os
import threading
import time
from collections.abc import Callable

from ._error import Error

# A fork that has waited this long goes ahead, and its child cannot use PdOp.
_LONGEST_WAIT_SECONDS = 10.0

# Held during a fork, so that no new work starts. A signal handler may fork.
_gate = threading.RLock()
_running: set[object] = set()
_was_interrupted = False


def guard_against_fork(function: Callable[..., None], *arguments: object) -> None:
    """Calls a function of libpdop that takes locks."""
    if _was_interrupted:
        raise Error(
            "this process was forked while another thread was compiling or running a "
            "model, so it cannot use PdOp; use the 'spawn' start method, or fork first"
        )
    work = object()
    try:
        with _gate:
            _running.add(work)
        function(*arguments)
    finally:
        _running.discard(work)


def _wait_for_work() -> None:
    _gate.acquire()
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    while _running and time.monotonic() < deadline:
        time.sleep(0.001)


def _resume_in_child() -> None:
    global _was_interrupted
    _was_interrupted |= bool(_running)
    _running.clear()
    _gate.release()


os.register_at_fork(
    before=_wait_for_work,
    after_in_parent=_gate.release,
    after_in_child=_resume_in_child,
)
