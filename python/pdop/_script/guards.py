"""Lets a Python pass erase ops from inside upstream's loops.

Upstream's iterators and `walk` hold a bare pointer to the next op, which a fusion is
likely to erase, and its `erase` ignores uses. While any Python pass runs, versions
that check stand in for these.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mlir import ir
from mlir._mlir_libs._mlir.ir import _OperationBase

from . import handles
from .handles import Op

_iterate_upstream = ir.OperationList.__iter__


def _iterate_ops(ops: ir.OperationList) -> Iterator[ir.OpView]:
    return filter(handles.is_alive, list(_iterate_upstream(ops)))


def _iterate_block(block: ir.Block) -> Iterator[ir.OpView]:
    return _iterate_ops(block.operations)


def _walk(
    root: Op,
    callback: Callable[[ir.Operation], ir.WalkResult | None],
    walk_order: ir.WalkOrder = ir.WalkOrder.POST_ORDER,
) -> None:
    def is_interrupted(op: ir.Operation) -> bool:
        if walk_order == ir.WalkOrder.PRE_ORDER:
            result = callback(op)
            if result in (ir.WalkResult.INTERRUPT, ir.WalkResult.SKIP):
                return bool(result == ir.WalkResult.INTERRUPT)
        if not handles.is_alive(op):
            return False
        children = [
            child.operation
            for region in op.regions
            for block in region.blocks
            for child in _iterate_block(block)
        ]
        if any(map(is_interrupted, filter(handles.is_alive, children))):
            return True
        if walk_order == ir.WalkOrder.PRE_ORDER or not handles.is_alive(op):
            return False
        return bool(callback(op) == ir.WalkResult.INTERRUPT)

    is_interrupted(handles.checked_op(root))


_STAND_INS: dict[tuple[type, str], Callable[..., Any]] = {
    (ir.OperationList, "__iter__"): _iterate_ops,
    (ir.Block, "__iter__"): _iterate_block,
    (_OperationBase, "walk"): _walk,
    (_OperationBase, "erase"): handles.erase,
}
_ORIGINALS = {(owner, name): vars(owner)[name] for owner, name in _STAND_INS}

_lock = threading.Lock()
_running_passes = 0


def _count_pass(change: int) -> None:
    global _running_passes
    with _lock:
        _running_passes += change
        methods = _STAND_INS if _running_passes else _ORIGINALS
        for (owner, name), method in methods.items():
            setattr(owner, name, method)


@contextmanager
def guarded_bindings() -> Iterator[None]:
    _count_pass(+1)
    try:
        yield
    finally:
        _count_pass(-1)
