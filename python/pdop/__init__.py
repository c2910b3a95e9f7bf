"""Compiles Paddle 3 models with MLIR and runs them on the CPU.

    model = pdop.compile("path/to/model")
    (scores,) = model(images)

Importing this package makes PdOp's dialects and passes known to the `mlir` package.
"""

from mlir import _mlir_libs

from . import _native
from ._compiler import compile, load
from ._dims import Dim
from ._model import KernelTime, Model, TensorSpec
from ._native import Error

__all__ = ["Dim", "Error", "KernelTime", "Model", "TensorSpec", "compile", "load"]

_native.register_dialects(_mlir_libs.get_dialect_registry())
_native.register_passes()
