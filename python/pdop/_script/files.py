"""Loading, saving and printing a module."""

import io
import os
import uuid
from pathlib import Path

from mlir import _mlir_libs, ir

from .._dims import InputDims, describe_dims
from .._error import Error
from . import _native
from .handles import Op, checked_root

# Shapes, axes and scalars are part of the program.
_MAX_ELEMENTS_SHOWN = 16


def load(
    path: str | os.PathLike[str],
    *,
    dims: InputDims | None = None,
    weights: str | os.PathLike[str] | None = None,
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
    facts = {
        name: [
            _native.DimSpec(d.name or "", d.min, d.max, d.multiple_of) for d in items
        ]
        for name, items in describe_dims(dims).items()
    }
    weights_path = None if weights is None else os.fsencode(weights)
    return _native.load(os.fsencode(path), weights_path, facts, context)


def save(module: ir.Module, path: str | os.PathLike[str]) -> None:
    """Writes a module with its weights and layer names, for `load` and `compile`.

    The suffix chooses text (`.mlir`) or bytecode (`.mlirbc`). If this fails, a file
    that was there is untouched.
    """
    if not isinstance(module, ir.Module):
        raise Error(f"expected a module, not {type(module).__name__}")
    path = Path(path)
    if path.suffix not in (".mlir", ".mlirbc"):
        raise Error(f"cannot save to {path}: the suffix must be .mlir or .mlirbc")
    _native.verify(module.operation)
    # An exception from a real file would unwind through MLIR.
    contents = io.BytesIO()
    if path.suffix == ".mlir":
        module.operation.print(file=contents, binary=True, enable_debug_info=True)
    else:
        module.operation.write_bytecode(contents)
    write_atomically(path, contents.getbuffer())


def dump(root: ir.Module | Op, *, locations: bool = False) -> str:
    """Returns a module or an op as text, without the weights."""
    text: bytes = checked_root(root).get_asm(
        binary=True,
        large_elements_limit=_MAX_ELEMENTS_SHOWN,
        enable_debug_info=locations,
        use_local_scope=True,  # It leaves out the section of resources.
    )
    return text.decode(errors="backslashreplace").rstrip("\n") + "\n"


def write_atomically(path: Path, contents: bytes | memoryview) -> None:
    target = path.resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        try:
            with scratch.open("xb") as file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"cannot write {path}: {error.strerror}") from error
