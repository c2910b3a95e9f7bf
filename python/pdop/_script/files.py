"""Saving and printing a module."""

import io
import os
import uuid
from pathlib import Path

from mlir import ir

from .. import _native
from .._native import Error
from .handles import Op, checked_root

# Shapes, axes and scalars are part of the program.
_MAX_ELEMENTS_SHOWN = 16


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
