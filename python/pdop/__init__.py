"""Compiles Paddle 3 models with MLIR and runs them on the CPU.

    model = pdop.compile("path/to/model")
    (scores,) = model(images)

Importing this package makes PdOp's dialects and passes known to the `mlir` package.
"""

# This comes first, because it explains any failure of the imports after it.
from ._libraries import runtime_library

# isort: split
from mlir import _mlir_libs

from . import _native, inference
from ._compiler import compile, load
from ._dims import Dim
from ._model import KernelTime, Model, TensorSpec
from ._native import Error
from ._script.arrays import constant_value, dtype_of
from ._script.files import dump, save
from ._script.graph import draw, to_dot
from ._script.interfaces import (
    LayoutRule,
    ShapeRule,
    decomposition,
    layout_rule,
    shape_rule,
)
from ._script.navigation import producer, users, walk
from ._script.patterns import Pattern, pattern
from ._script.pipeline import run_passes
from ._script.rewriter import Rewriter
from ._script.shapes import Extent, Shapes
from ._script.weights import Weights
from ._version import __version__

__all__ = [
    "Dim",
    "Error",
    "Extent",
    "KernelTime",
    "LayoutRule",
    "Model",
    "Pattern",
    "Rewriter",
    "ShapeRule",
    "Shapes",
    "TensorSpec",
    "Weights",
    "__version__",
    "compile",
    "constant_value",
    "decomposition",
    "draw",
    "dtype_of",
    "dump",
    "inference",
    "layout_rule",
    "load",
    "pattern",
    "producer",
    "run_passes",
    "runtime_library",
    "save",
    "shape_rule",
    "to_dot",
    "users",
    "walk",
]

_native.register_dialects(_mlir_libs.get_dialect_registry())
_native.register_passes()
# The op classes are imported when the first `pd_op` op is looked at.
_mlir_libs._mlir.globals.append_dialect_search_prefix("pdop.dialects")
