"""Loading and compiling."""

import os
from functools import partial

from mlir import _mlir_libs, ir

from . import _native
from ._cache import open_cache
from ._dims import InputDims, describe_dims
from ._model import Model
from ._native import Error
from ._progress import show_progress
from ._resources import Resources

BACKENDS = tuple(_native.Backend.__members__)

type _Path = str | os.PathLike[str]


def load(
    path: _Path, *, dims: InputDims | None = None, weights: _Path | None = None
) -> ir.Module:
    """Returns a model as a module of the `pd_op` dialect.

    `path` is a folder that Paddle exported, its `.json` file, the stem of its files,
    or a `.mlir` or `.mlirbc` file. The module belongs to the current
    `mlir.ir.Context`, or to a new one if there is none. `dims` and `weights` are
    as for `compile`.
    """
    context = ir.Context.current
    if context is None:
        context = ir.Context()
        # The context's thread pool would hang in a process that has forked.
        context.enable_multithreading(False)
    else:
        # The context may be older than our entries in the registry.
        context.append_dialect_registry(_mlir_libs.get_dialect_registry())
    return _native.load(_find_files(path, weights), describe_dims(dims), context)


def compile(
    path_or_module: _Path | ir.Module,
    backend: str = "auto",
    threads: int | None = None,
    *,
    cpu: str = "host",
    dims: InputDims | None = None,
    weights: _Path | None = None,
    memory_limit: int | str | None = None,
    cache: bool | _Path = True,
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
        weights: A Paddle program's `.pdiparams` file, if it is not the one beside it.
        memory_limit: The working memory that all calls together may hold, in bytes
            or as text such as "2G". By default, it is $PDOP_MEMORY_LIMIT, or most of
            what the machine or container has.
        cache: Whether to keep compiled code on disk and reuse it, or in which folder.
    """
    if backend not in BACKENDS:
        raise Error(f"backend must be one of {', '.join(BACKENDS)}, not {backend!r}")
    resources = Resources.check(threads, memory_limit)
    options = _native.CompileOptions(_native.Backend[backend], cpu, describe_dims(dims))
    disk_cache = open_cache(cache)

    if not isinstance(path_or_module, ir.Module):
        name = repr(os.fsdecode(path_or_module))
        source = _native.ModelSource(_find_files(path_or_module, weights))
    elif weights is None:
        name = "a module"
        source = _native.ModelSource.copy(path_or_module)
    else:
        raise Error("a module holds its own weights, and takes no others")

    with show_progress(name) as progress:
        build = partial(_native.compile, source, options, disk_cache, progress)
        return Model(build, resources)


def _find_files(path: _Path, weights: _Path | None) -> _native.ModelFiles:
    return _native.ModelFiles(
        os.fsencode(path), None if weights is None else os.fsencode(weights)
    )
