"""Upstream's `mlir` package, which only scripting needs."""

import importlib
import importlib.util
import sys
from pathlib import Path

from ._error import Error
from ._import_hooks import when_imported

# Every use of upstream's bindings imports this module.
_BINDINGS = "mlir._mlir_libs"


class MissingMlirError(Error, ImportError):
    """Scripting was asked for where it cannot work."""


def has_mlir() -> bool:
    """Whether the bindings are those that the scripting module was built for."""
    if sys.version_info[:2] != (3, 12):
        return False
    try:
        spec = importlib.util.find_spec("mlir")
    except ValueError:  # Something stands in for the package.
        return False
    folders = (spec.submodule_search_locations or []) if spec else []
    return any(
        Path(f, "_mlir_libs/libMLIRPythonCAPI.so.19.1").exists() for f in folders
    )


def require_mlir() -> None:
    if not has_mlir():
        raise MissingMlirError(
            "scripting needs MLIR 19.1's bindings from conda-forge (PyPI's `mlir` is "
            "unrelated): conda install -c conda-forge python=3.12 "
            "mlir-python-bindings=19.1.7"
        )


def register_when_imported() -> None:
    """Has the bindings know PdOp's dialects and passes, whichever is imported first."""
    when_imported(_BINDINGS, lambda _: importlib.import_module("._script", __package__))
