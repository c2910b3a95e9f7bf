"""Loading and compiling."""

import numbers
import os

from mlir import _mlir_libs, ir

from . import _native
from ._dims import InputDims, describe_dims
from ._model import Model
from ._native import Error

BACKENDS = tuple(_native.Backend.__members__)

# OpenMP ends the process when it cannot start the threads that it is asked for.
_MAX_THREADS = 1024


def load(path: str | os.PathLike[str], *, dims: InputDims | None = None) -> ir.Module:
    """Returns a model as a module of the `pd_op` dialect.

    `path` is a folder that Paddle exported, its `.json` file, the stem of its files,
    or a `.mlir` or `.mlirbc` file. The module belongs to the current
    `mlir.ir.Context`, or to a new one if there is none. `dims` is as for `compile`.
    """
    context = ir.Context.current
    if context is None:
        context = ir.Context()
        # The context's thread pool would hang in a process that has forked.
        context.enable_multithreading(False)
    else:
        # The context may be older than our entries in the registry.
        context.append_dialect_registry(_mlir_libs.get_dialect_registry())
    return _native.load(os.fsencode(path), describe_dims(dims), context)


def compile(
    path_or_module: str | os.PathLike[str] | ir.Module,
    backend: str = "auto",
    threads: int | None = None,
    *,
    cpu: str = "host",
    dims: InputDims | None = None,
) -> Model:
    """Compiles a model, once for all of its input shapes.

    Args:
        path_or_module: Any path that `load` takes, or a module, which is not changed.
        backend: "auto" for the fastest mix, "linalg" for generated code only, or
            "onednn" for oneDNN wherever it applies.
        threads: How many threads one call may use. By default, OpenMP chooses.
        cpu: LLVM's name for the CPU to generate code for, such as "x86-64-v3".
        dims: Facts about the inputs' shapes, which each call checks. It maps an
            input's name to an item for each dimension: a `Dim`, a name, a fixed
            extent, or None.
    """
    if backend not in BACKENDS:
        raise Error(f"backend must be one of {', '.join(BACKENDS)}, not {backend!r}")
    if threads is not None and not (
        isinstance(threads, numbers.Integral) and 1 <= threads <= _MAX_THREADS
    ):
        raise Error(
            f"threads must be an integer from 1 to {_MAX_THREADS}, not {threads!r}"
        )

    options = _native.Backend[backend], cpu, describe_dims(dims), int(threads or 0)
    if isinstance(path_or_module, ir.Module):
        return Model(_native.compile_module(path_or_module, *options))
    return Model(_native.compile_path(os.fsencode(path_or_module), *options))
