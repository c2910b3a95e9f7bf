"""The threads and memory that a model may use."""

import contextlib
import numbers
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ._native import Error
from ._sizes import parse_size, read_size_variable

# OpenMP ends the process when it cannot start the threads that it is asked for.
_MAX_THREADS = 1024

# The rest is for weights, inputs and the host program.
_DEFAULT_SHARE_OF_MEMORY = 0.75


@dataclass(frozen=True)
class Resources:
    """What the user asked for. None is left to the process that loads the model."""

    threads: int | None
    memory_limit: int | None

    @classmethod
    def check(cls, threads: int | None, memory_limit: int | str | None) -> Self:
        if threads is not None and not (
            isinstance(threads, numbers.Integral) and 1 <= threads <= _MAX_THREADS
        ):
            raise Error(
                f"threads must be an integer from 1 to {_MAX_THREADS}, not {threads!r}"
            )
        if memory_limit is not None:
            memory_limit = parse_size(memory_limit, "memory_limit")
        return cls(threads, memory_limit)

    def resolve(self) -> tuple[int, int]:
        """Returns the threads and the memory limit as the native module takes them."""
        limit = self.memory_limit
        if limit is None:
            limit = read_size_variable("PDOP_MEMORY_LIMIT")
        if limit is None:
            limit = int(find_total_memory() * _DEFAULT_SHARE_OF_MEMORY)
        return int(self.threads or 0), limit


def find_total_memory(root: Path = Path("/")) -> int:
    """The machine's memory, or less if a control group says so.

    Linux grants larger allocations, and kills the process that then uses them.
    """
    total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for file in _list_limit_files(root):
        # A file may be absent, or say "max".
        with contextlib.suppress(OSError, ValueError):
            total = min(total, int(file.read_bytes()))
    return total


def _list_limit_files(root: Path) -> Iterator[Path]:
    """A limit may be on any group above ours, in either version of cgroups."""
    with contextlib.suppress(OSError):
        for line in (root / "proc/self/cgroup").read_bytes().splitlines():
            _, controllers, group = os.fsdecode(line).split(":", 2)
            path = Path(group.lstrip("/"))
            for folder in (path, *path.parents):
                if not controllers:
                    yield root / "sys/fs/cgroup" / folder / "memory.max"
                elif "memory" in controllers.split(","):
                    yield (
                        root / "sys/fs/cgroup/memory" / folder / "memory.limit_in_bytes"
                    )
