"""Upstream's `mlir` package, which only scripting needs."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

from ._error import Error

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
    if _BINDINGS in sys.modules:
        _register()
    else:
        sys.meta_path.insert(0, _BindingsFinder())


def _register() -> None:
    importlib.import_module("._script", __package__)


class _BindingsLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register()


class _BindingsFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == _BINDINGS else None
        if spec and spec.origin:
            spec.loader = _BindingsLoader(name, spec.origin)
        return spec
