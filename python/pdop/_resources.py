"""The threads, memory and time that a model may use."""

import numbers
from dataclasses import dataclass

from . import _capi
from ._error import Error
from ._threads import find_default_threads

_MAX_THREADS = 1024


@dataclass(frozen=True)
class Resources:
    """What the user asked for. None is left to the process that loads the model."""

    threads: int | None = None
    memory_limit: int | str | None = None
    time_limit: float | None = None

    def __post_init__(self) -> None:
        threads, size, seconds = self.threads, self.memory_limit, self.time_limit
        if threads is not None and not (
            isinstance(threads, numbers.Integral) and 1 <= threads <= _MAX_THREADS
        ):
            raise Error(
                f"threads must be an integer from 1 to {_MAX_THREADS}, not {threads!r}"
            )
        # libpdop parses the size.
        if not isinstance(size, numbers.Integral | str | None):
            raise Error(
                "memory_limit must be a number of bytes or a size such as '2G', "
                f"not {size!r}"
            )
        is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
        if seconds is not None and not (is_number and seconds > 0):
            raise Error(
                f"time_limit must be a positive number of seconds, not {seconds!r}"
            )

    def as_limits(self) -> _capi.Limits:
        threads = self.threads or find_default_threads() or 0
        limits = _capi.Limits(threads, time_limit=self.time_limit or 0)
        if self.memory_limit is not None:
            limits.memory_limit = _capi.encode(str(self.memory_limit), "memory_limit")
        return limits
