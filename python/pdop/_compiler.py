"""Compiling."""

import ctypes
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from . import _capi
from ._dims import Dim, InputDims, describe_dims
from ._error import Error
from ._handle import Handle
from ._libraries import names_library
from ._model import Model, open_library
from ._paths import runtimes_dir
from ._progress import show_progress
from ._resources import Resources

if TYPE_CHECKING:
    from mlir import ir

BACKENDS = ("auto", "linalg", "onednn")
PRECISIONS = ("f32", "fast")

_Path: TypeAlias = str | os.PathLike[str]


def compile(
    path_or_module: "_Path | ir.Module",
    backend: str = "auto",
    threads: int | None = None,
    *,
    precision: str = "f32",
    cpu: str = "host",
    dims: InputDims | None = None,
    open_inputs: bool = False,
    weights: _Path | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | None = None,
    cache: bool | _Path = True,
) -> Model:
    """Compiles a model, once for all of its input shapes.

    Args:
        path_or_module: A folder that Paddle exported, its program, the stem of
            its files, a `.mlir` or `.mlirbc` file, or a module, which is not changed.
            A `.so` file from `pd-compile` is loaded as it is, and its code is run.
        backend: "auto" for the fastest mix, "linalg" for generated code only, or
            "onednn" for oneDNN wherever it applies.
        threads: How many threads one call may use. By default, it is
            $OMP_NUM_THREADS, or the CPUs that the process may use.
        precision: "f32" for Paddle's results, or "fast" to let large sums of products
            use 16-bit integers where the CPU is faster with those.
        cpu: LLVM's name for the CPU to generate code for, such as "x86-64-v3".
        dims: Facts about the inputs' shapes, which each call checks. It maps an
            input's name to an item for each dimension: a `Dim`, a name, a fixed
            extent, or None.
        open_inputs: Whether to disregard the extents that a Paddle program's inputs
            declare, and take whatever its ops allow.
        weights: A Paddle program's `.pdiparams` file, if it is not the one beside it.
        memory_limit: The working memory that all calls together may hold, in bytes
            or as text such as "2G". By default, it is $PDOP_MEMORY_LIMIT, or most of
            what the machine or container has.
        time_limit: A call that takes more seconds than this raises `Error`.
        cache: Whether to keep compiled code on disk and reuse it, or in which folder.
    """
    if backend not in BACKENDS:
        raise Error(f"backend must be one of {', '.join(BACKENDS)}, not {backend!r}")
    check_precision(precision)
    resources = Resources(threads, memory_limit, time_limit)
    options = _describe_options(dims, open_inputs, precision, cpu)
    options.backend = backend.encode()
    _choose_cache(options, cache)

    # Nothing can be a module unless upstream's package has been imported.
    upstream = sys.modules.get("mlir.ir")
    if upstream is None or not isinstance(path_or_module, upstream.Module):
        name = repr(os.fsdecode(path_or_module))
        if names_library(path := Path(os.fsdecode(path_or_module))):
            chosen = backend, precision, cpu, dims or None, open_inputs, weights
            if chosen != ("auto", "f32", "host", None, False, None):
                raise Error(
                    f"{name} is compiled already, so it takes no backend, precision, "
                    "cpu, dims, open_inputs or weights"
                )
            return open_library(path, resources)
        paths = [
            _capi.encode(path_or_module, "a path"),
            None if weights is None else _capi.encode(weights, "a path"),
        ]
        return _build(name, _capi.compile, paths, options, resources)
    if weights is not None:
        raise Error("a module holds its own weights, and takes no others")
    from ._script import _native

    bytecode = _native.write_bytecode(path_or_module)
    source = [bytecode, len(bytecode)]
    return _build("a module", _capi.compile_mlir, source, options, resources)


def check_precision(precision: str) -> None:
    if precision not in PRECISIONS:
        choices = ", ".join(PRECISIONS)
        raise Error(f"precision must be one of {choices}, not {precision!r}")


def compile_buffers(
    program: bytes,
    weights: bytes,
    threads: int | None,
    *,
    open_inputs: bool,
    precision: str,
) -> Model:
    """Compiles the contents of a model's two files. Nothing reaches a disk."""
    source = [program, len(program), weights, len(weights)]
    return _build(
        "a model in memory",
        _capi.compile_bytes,
        source,
        _capi.Options(open_inputs=open_inputs, precision=precision.encode()),
        Resources(threads),
    )


def write_library(
    path: _Path,
    output: _Path,
    *,
    target: str | None = None,
    cpu: str | None = None,
    precision: str = "f32",
    dims: InputDims | None = None,
    open_inputs: bool = False,
) -> None:
    """Does the work of pd-compile. Call it only once in a process."""
    options = _describe_options(dims, open_inputs, precision, cpu)
    source, *files = (_capi.encode(p, "a path") for p in (path, runtimes_dir(), output))
    triple = None if target is None else _capi.encode(target, "a target")
    with show_progress(repr(os.fsdecode(path))) as stage:
        options.stage = ctypes.pointer(stage)
        _capi.write_library(source, options, triple, *files)


def _describe_options(
    dims: InputDims | None, open_inputs: bool, precision: str, cpu: str | None
) -> _capi.Options:
    facts = [_state_facts(*item) for item in describe_dims(dims).items()]
    return _capi.Options(
        cpu=None if cpu is None else _capi.encode(cpu, "a CPU's name"),
        facts=(_capi.InputFacts * len(facts))(*facts),
        fact_count=len(facts),
        open_inputs=open_inputs,
        precision=precision.encode(),
    )


def _state_facts(input_name: str, dims: Sequence[Dim]) -> _capi.InputFacts:
    items = [
        _capi.Dim(
            (dim.name or "").encode(),
            dim.min or 0,
            dim.max is not None,
            dim.max or 0,
            dim.multiple_of or 0,
        )
        for dim in dims
    ]
    name = _capi.encode(input_name, "a name in dims")
    return _capi.InputFacts(name, (_capi.Dim * len(items))(*items), len(items))


def _choose_cache(options: _capi.Options, cache: bool | _Path) -> None:
    if not isinstance(cache, bool | str | os.PathLike) or cache == "":
        raise Error(f"cache must be True, False or a folder, not {cache!r}")
    if isinstance(cache, bool):
        options.no_cache = not cache
    else:
        options.cache_folder = _capi.encode(cache, "a path")


def _build(
    name: str,
    function: Callable[..., None],
    source: Sequence[object],
    options: _capi.Options,
    resources: Resources,
) -> Model:
    options.limits = resources.as_limits()
    with show_progress(name) as stage:
        options.stage = ctypes.pointer(stage)
        return Model(Handle(_capi.libpdop, function, *source, options), resources)
