"""Loading the libraries that pd-compile writes."""

import os
import re
import struct
from pathlib import Path
from typing import BinaryIO

from . import _capi
from ._error import Error
from ._printable import make_printable
from ._seeding import enroll
from ._version import __version__

# Of an ELF header: the magic, the machine, and the place and size of the last table.
_HEADER = struct.Struct("<4s14xH20xQ10xHH")
_X86_64 = 62
_NOT_OURS = "it is not a library that pd-compile wrote"


class ModelLibrary(_capi.Runner):
    """It stays loaded until the process ends."""

    def __init__(self, file: BinaryIO) -> None:
        self.modified = os.fstat(file.fileno()).st_mtime_ns
        # Given a name that it has seen, the loader returns the library of that time,
        # even if the file has been replaced. This name is never used again.
        name = f"/proc/self/fd/{os.dup(file.fileno())}"
        try:
            super().__init__(name)
            self.open = self.declare_fallible("open", *_capi.OPENED)
        except AttributeError:
            raise Error(_NOT_OURS) from None
        except OSError as error:
            raise Error(str(error).removeprefix(f"{name}: ")) from None
        if (version := self.version().decode()) != __version__:
            raise Error(f"PdOp {version} wrote it, and this is PdOp {__version__}")
        enroll(self)


# By device and inode.
_loaded: dict[tuple[int, int], ModelLibrary] = {}


def names_library(path: Path) -> bool:
    """Loading a library runs its code, so no other name is ever taken for one."""
    # `Path.is_file` raises on some paths, for which the importer has a message.
    is_file = os.path.isfile(path)  # noqa: PTH113
    return is_file and bool(re.search(r"\.so(\.\d+)*$", path.name))


def _check_header(file: BinaryIO, size: int) -> None:
    """The loader crashes on a file that was cut, and misreports one for Arm."""
    header = file.read(_HEADER.size).ljust(_HEADER.size, b"\0")
    magic, machine, start, entry_size, entries = _HEADER.unpack(header)
    if magic != b"\x7fELF":
        raise Error(_NOT_OURS)
    if size < max(start + entry_size * entries, _HEADER.size):
        raise Error("the file is cut short")
    if machine != _X86_64:
        raise Error("it was compiled for another target than x86_64-linux-gnu")


def _load(path: Path) -> ModelLibrary:
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        key = status.st_dev, status.st_ino
        if key not in _loaded:
            _check_header(file, status.st_size)
            _loaded[key] = ModelLibrary(file)
    if _loaded[key].modified != status.st_mtime_ns:
        raise Error("it was overwritten while loaded; move a new file to its name")
    return _loaded[key]


def load_library(path: Path) -> ModelLibrary:
    try:
        return _load(path)
    except (Error, OSError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Error(make_printable(f"{path}: {reason}")) from None
