"""The array files that pd-run reads and writes."""

import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from ._dtypes import find_dtype
from ._error import Error

# In bytes. File systems allow 255, and the key gets a suffix or two.
_LONGEST_KEY = 200


def read_array(path: str) -> NDArray[Any]:
    try:
        with Path(path).open("rb") as file:
            array = npy.read_array(file, allow_pickle=False)
    except OSError as error:
        raise Error(f"{path}: {error.strerror or error}") from error
    except (ValueError, SyntaxError, OverflowError) as error:
        raise Error(f"{path}: not a readable .npy file: {error}") from error
    # NumPy saves the bfloat16 of ml_dtypes as two raw bytes.
    return (
        array.view(find_dtype("bfloat16")) if array.dtype == np.dtype("V2") else array
    )


def write_arrays(
    path: str, names: Sequence[str], arrays: Sequence[NDArray[Any]]
) -> None:
    """Writes a .npz file. `numpy.savez` would lose arrays whose names repeat."""
    try:
        with zipfile.ZipFile(path, "w") as archive:
            for key, array in zip(_make_keys(names), arrays, strict=True):
                with archive.open(f"{key}.npy", "w", force_zip64=True) as file:
                    npy.write_array(file, array, allow_pickle=False)
    except OSError as error:
        raise Error(f"{path}: {error.strerror or error}") from error


def _make_keys(names: Sequence[str]) -> list[str]:
    """Makes names unique, and harmless as the names of files in an archive."""
    keys: list[str] = []
    for position, name in enumerate(names):
        key = "".join(c if c.isprintable() and c not in "/\\" else "_" for c in name)
        key = key.encode()[:_LONGEST_KEY].decode(errors="ignore")
        while key in keys:
            key += f"_{position}"
        keys.append(key)
    return keys
