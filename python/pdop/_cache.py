"""Where the cache of compiled models is, and how large it may grow."""

import os
from pathlib import Path

from . import _native
from ._native import Error
from ._sizes import read_size_variable

_DEFAULT_LIMIT = 4 << 30


def open_cache(cache: bool | str | os.PathLike[str]) -> _native.CompileCache | None:
    """Interprets the `cache` argument of `compile`."""
    if not isinstance(cache, bool | str | os.PathLike) or cache == "":
        raise Error(f"cache must be True, False or a folder, not {cache!r}")
    if cache is False:
        return None
    folder = _find_default_folder() if cache is True else cache
    limit = read_size_variable("PDOP_CACHE_LIMIT")
    if folder is None or limit == 0:
        return None
    return _native.CompileCache(os.fsencode(folder), limit or _DEFAULT_LIMIT)


def _find_default_folder() -> Path | None:
    if folder := os.environ.get("PDOP_CACHE_DIR"):
        return Path(folder)
    if (caches := Path(os.environ.get("XDG_CACHE_HOME", ""))).is_absolute():
        return caches / "pdop"
    try:
        return Path.home() / ".cache/pdop"
    except RuntimeError:  # A container's user may have no home.
        return None
