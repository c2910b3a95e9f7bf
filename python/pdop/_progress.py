"""A line on the terminal that shows how far a long compilation is."""

import contextlib
import ctypes
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import TextIO

_STAGES = ["reading", "optimising", "generating machine code", "saving"]
_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.2


@contextlib.contextmanager
def show_progress(name: str) -> Iterator[ctypes.c_int]:
    """Draws the stage that it yields, if standard error is a terminal.

    `name` must be printable.
    """
    progress = ctypes.c_int()
    if not _is_terminal(sys.stderr):
        yield progress
        return
    is_done = threading.Event()
    painter = threading.Thread(target=_draw, args=(name, progress, is_done))
    painter.start()
    try:
        yield progress
    finally:
        is_done.set()
        painter.join()


def _is_terminal(stream: TextIO) -> bool:
    try:
        return stream.isatty() and os.environ.get("TERM") != "dumb"
    except (AttributeError, ValueError):  # It is None, a stand-in, or closed.
        return False


def _draw(name: str, progress: ctypes.c_int, is_done: threading.Event) -> None:
    start = time.monotonic()
    if is_done.wait(_QUIET_SECONDS):
        return
    # The terminal may close first.
    with contextlib.suppress(OSError, ValueError):
        while not is_done.is_set():
            stage = progress.value
            _replace_line(
                f"pdop: {time.monotonic() - start:.0f} s, step {stage + 1} of "
                f"{len(_STAGES)}, {_STAGES[stage]}: {name}"
            )
            is_done.wait(_REDRAW_SECONDS)
        _replace_line("")


def _replace_line(text: str) -> None:
    # A line that wrapped could not be erased.
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
    print(f"\r{text[: columns - 1]}\033[K", end="", file=sys.stderr, flush=True)
