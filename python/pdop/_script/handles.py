"""Keeps upstream's objects from pointing at freed IR.

An `ir.Operation` has a flag that says whether it is valid, which whoever frees the op
must clear. An `ir.Value` or an `ir.Block` has none: it holds the `ir.Operation` that
owns it, and reads its own memory regardless. So erased ops go to a grave, which lasts
for as long as any of their `ir.Operation` objects does.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

from mlir import ir

from .._error import Error
from . import _native

Op: TypeAlias = ir.OpView | ir.Operation
ValueLike: TypeAlias = ir.Value | Op

_STALE = "is stale: it was erased, or a native pass has run since it was taken"

# Upstream's own, which a running pass replaces with `erase` below.
erase_detached = ir.Operation.erase


def is_alive(op: Op) -> bool:
    try:
        _ = op.operation._CAPIPtr
    except RuntimeError:
        return False
    return True


def owner_of(value: ir.Value) -> ir.Operation | None:
    """The op that has `value` as a result or a region's argument, if it is alive."""
    try:
        owner = value.owner
        op = owner.owner if isinstance(owner, ir.Block) else owner
    except RuntimeError:
        return None
    return op.operation if is_alive(op) else None


def checked_op(op: Op, role: str = "the op") -> ir.Operation:
    if not isinstance(op, ir.OpView | ir.Operation):
        raise Error(f"{role} must be an operation, not {type(op).__name__}")
    if not is_alive(op):
        raise Error(f"{role} {_STALE}")
    return op.operation


def checked_root(root: ir.Module | Op) -> ir.Operation:
    if isinstance(root, ir.Module):
        return root.operation
    if isinstance(root, ir.OpView | ir.Operation):
        return checked_op(root)
    raise Error(f"expected a module or an operation, not {type(root).__name__}")


def checked_value(value: ValueLike, role: str = "the value") -> ir.Value:
    """Takes a value, or an op with one result."""
    if isinstance(value, ir.OpView | ir.Operation):
        op = checked_op(value, role)
        if len(op.results) != 1:
            raise Error(
                f"{role} must be one value, but {op.name} has {len(op.results)} results"
            )
        return op.result
    if not isinstance(value, ir.Value):
        raise Error(f"{role} must be a value, not {type(value).__name__}")
    if owner_of(value) is None:
        raise Error(f"{role} {_STALE}")
    return value


def checked_list(items: Any, role: str) -> list[Any]:
    """Takes upstream's lists of values too, which only look like sequences."""
    if isinstance(items, Iterable):
        return list(items)
    if not isinstance(items, ir.OpResultList | ir.OpOperandList | ir.BlockArgumentList):
        raise Error(f"{role} must be a list, not {type(items).__name__}")
    try:
        # If the op is stale, `+` raises, whereas indexing ends the process.
        return list(items + items)[: len(items)]
    except RuntimeError:
        raise Error(f"{role} {_STALE}") from None


def describe(op: ir.Operation) -> str:
    layer = _native.layer_name(op)
    return f"{op.name} in layer {layer!r}" if layer else str(op.name)


def erase(op: Op) -> None:
    """Erases an op whose results are unused."""
    op = checked_op(op)
    for number, result in enumerate(op.results):
        for use in result.uses:
            raise Error(
                f"cannot erase {describe(op)}: "
                f"its result {number} is used by {use.owner.operation.name}"
            )
    if not _native.is_in_block(op):
        if op.name == "builtin.module":
            raise Error("cannot erase the module itself")
        erase_detached(op)
        return
    held = [op, *_native.nested_ops(op)]
    grave = _native.Grave(op.context)
    grave.add(op)
    _invalidate(grave, held)


def release_contents(module: ir.Operation) -> None:
    """Makes every object that points into `module` stale, so that MLIR may free ops."""
    live = module.context._get_live_operation_objects()
    if held := _native.select_nested_ops(module, live):
        grave = _native.Grave(module.context)
        grave.add_contents_of(module)
        _invalidate(grave, held)


def _invalidate(grave: _native.Grave, held: Iterable[ir.Operation]) -> None:
    for op in held:
        _native.keep_alive(op, grave)
    container = grave.operation
    container.context._clear_live_operations_inside(container)
