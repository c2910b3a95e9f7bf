"""Finding ops."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, TypeAlias, TypeVar, overload

from mlir import ir

from .._error import Error
from . import _native
from .handles import Op, ValueLike, checked_root, checked_value, is_alive

T = TypeVar("T")
OpKind: TypeAlias = type[ir.OpView] | str


@cache
def _is_known(name: str) -> bool:
    """Whether PdOp or upstream defines such an op."""
    context = ir.Context()
    context.enable_multithreading(False)
    with suppress(ValueError):
        # This loads the dialect, which registers its ops.
        context.get_dialect_descriptor(name.partition(".")[0])
    return bool(context.is_registered_operation(name))


def op_names(kinds: tuple[OpKind, ...]) -> frozenset[str]:
    names: list[Any] = [getattr(kind, "OPERATION_NAME", kind) for kind in kinds]
    for kind, name in zip(kinds, names, strict=True):
        if not isinstance(name, str) or "." not in name:
            raise Error(
                f"expected an op's class, or a name such as 'pd_op.relu', not {name!r}"
            )
        if kind is name and not _is_known(name):
            raise Error(f"there is no op called {name!r}")
    return frozenset(names)


@overload
def walk(root: ir.Module | Op, kind: type[T], /) -> Iterator[T]: ...
@overload
def walk(root: ir.Module | Op, /, *kinds: OpKind) -> Iterator[ir.OpView]: ...
def walk(root: ir.Module | Op, /, *kinds: OpKind) -> Iterator[ir.OpView]:
    """Yields the ops inside `root` in order, or only those of these classes or names.

    The loop may change the IR. It skips the ops that it erases and those that it adds.
    """
    container = checked_root(root)
    names = op_names(kinds)
    ops = [op for op in _native.nested_ops(container) if not names or op.name in names]
    for op in ops:
        # Upstream's ops do not keep their module alive.
        _native.keep_alive(op, root)
    return (op.opview for op in ops if is_alive(op))


@overload
def producer(value: ValueLike, kind: type[T], /) -> T | None: ...
@overload
def producer(value: ValueLike, /, *kinds: OpKind) -> ir.OpView | None: ...
def producer(value: ValueLike, /, *kinds: OpKind) -> ir.OpView | None:
    """The op that computes `value`, if there is one and it is of one of these kinds."""
    names = op_names(kinds)
    owner = checked_value(value).owner
    if isinstance(owner, ir.Block) or (names and owner.operation.name not in names):
        return None
    return owner.operation.opview


def users(value: ValueLike) -> list[ir.OpView]:
    """The op of each use of `value`, in no particular order."""
    return [use.owner for use in checked_value(value).uses]
