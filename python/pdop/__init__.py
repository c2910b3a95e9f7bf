"""Compiles Paddle models with MLIR and runs them on the CPU.

    model = pdop.compile("path/to/model")
    (scores,) = model(images)

The names for scripting need upstream's `mlir` package, and are loaded on first use.
"""

import importlib
from typing import TYPE_CHECKING

from . import _upstream, inference
from ._compiler import compile
from ._dims import Dim
from ._error import Error
from ._model import KernelTime, Model, TensorSpec
from ._patching import patch
from ._paths import include_dir, library, runtime_library
from ._seeding import seed
from ._version import __version__

__all__ = [
    "Dim",
    "Error",
    "KernelTime",
    "Model",
    "TensorSpec",
    "__version__",
    "compile",
    "include_dir",
    "inference",
    "library",
    "patch",
    "runtime_library",
    "seed",
]

# The modules of `_script`, and what each offers.
_SCRIPTING = {
    "arrays": ["constant_value", "dtype_of"],
    "files": ["dump", "load", "save"],
    "graph": ["draw", "to_dot"],
    "interfaces": [
        "LayoutRule",
        "ShapeRule",
        "decomposition",
        "layout_rule",
        "shape_rule",
    ],
    "navigation": ["producer", "users", "walk"],
    "patterns": ["Pattern", "pattern"],
    "pipeline": ["run_passes"],
    "rewriter": ["Rewriter"],
    "shapes": ["Extent", "Shapes"],
    "weights": ["Weights"],
}

if TYPE_CHECKING:
    from ._script.arrays import constant_value as constant_value
    from ._script.arrays import dtype_of as dtype_of
    from ._script.files import dump as dump
    from ._script.files import load as load
    from ._script.files import save as save
    from ._script.graph import draw as draw
    from ._script.graph import to_dot as to_dot
    from ._script.interfaces import LayoutRule as LayoutRule
    from ._script.interfaces import ShapeRule as ShapeRule
    from ._script.interfaces import decomposition as decomposition
    from ._script.interfaces import layout_rule as layout_rule
    from ._script.interfaces import shape_rule as shape_rule
    from ._script.navigation import producer as producer
    from ._script.navigation import users as users
    from ._script.navigation import walk as walk
    from ._script.patterns import Pattern as Pattern
    from ._script.patterns import pattern as pattern
    from ._script.pipeline import run_passes as run_passes
    from ._script.rewriter import Rewriter as Rewriter
    from ._script.shapes import Extent as Extent
    from ._script.shapes import Shapes as Shapes
    from ._script.weights import Weights as Weights
else:

    def __getattr__(name: str) -> object:
        for module, names in _SCRIPTING.items():
            if name in names:
                return getattr(importlib.import_module(f"pdop._script.{module}"), name)
        raise AttributeError(f"module 'pdop' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

    if _upstream.has_mlir():
        __all__ += [name for names in _SCRIPTING.values() for name in names]
        _upstream.register_when_imported()
