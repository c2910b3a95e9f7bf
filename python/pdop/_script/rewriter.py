"""Changing IR, with checks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from mlir import ir

from .._error import Error
from . import _native, handles
from .handles import Op, ValueLike, describe

Replacement: TypeAlias = ValueLike | Sequence[ValueLike | None]


class Rewriter:
    """What a Python pass or pattern changes its module with.

    A method that raises `pdop.Error` has changed nothing.
    """

    def __init__(self, module: ir.Module) -> None:
        self._module = module
        self._is_open = True

    @contextmanager
    def before(self, op: Op) -> Iterator[None]:
        """In this `with` block, new ops go before `op` and get its location."""
        op = self._own_op(op)
        with ir.InsertionPoint(op), op.location:
            yield

    @contextmanager
    def after(self, op: Op) -> Iterator[None]:
        """In this `with` block, new ops go after `op` and get its location."""
        op = self._own_op(op)
        following = _native.next_op(op)
        place = ir.InsertionPoint(op).block if following is None else following
        with ir.InsertionPoint(place), op.location:
            yield

    def replace(self, op: Op, replacement: Replacement) -> None:
        """Replaces the results of `op`, and erases it.

        `replacement` is an op, or a value for each result. None stands for a result
        that is unused. A type may differ in which extents are static.
        """
        op = self._own_op(op)
        values = _as_list(replacement)
        if len(values) != len(op.results):
            raise Error(
                f"cannot replace {describe(op)}: it has {len(op.results)} results, "
                f"but got {len(values)} values"
            )
        old, new = [], []
        for number, (result, item) in enumerate(zip(op.results, values, strict=True)):
            if item is None:
                if list(result.uses):
                    raise Error(f"result {number} of {describe(op)} is used")
                continue
            value = self._own_value(item, "the replacement")
            if value.owner == op:
                raise Error(f"cannot replace {describe(op)} with its own result")
            old.append(result)
            new.append(value)
        _native.replace_uses(old, new, False)
        self.erase(op)

    def replace_uses(self, value: ValueLike, replacement: ValueLike) -> None:
        """Replaces each use of `value`, but those that `replacement` is computed by."""
        old = self._own_value(value, "the value")
        new = self._own_value(replacement, "the replacement")
        _native.replace_uses([old], [new], True)

    def set_operand(self, op: Op, index: int, value: ValueLike) -> None:
        """Changes one operand. The op is verified when the pass ends."""
        op = self._own_op(op)
        value = self._own_value(value, "the operand")
        if not -len(op.operands) <= index < len(op.operands):
            raise Error(f"{describe(op)} has no operand {index}")
        if not _native.is_available_at(value, op):
            raise Error(f"the new operand does not dominate {describe(op)}")
        op.operands[index] = value

    def erase(self, op: Op) -> None:
        """Erases an op whose results are unused."""
        handles.erase(self._own_op(op))

    def decompose(self, op: Op) -> None:
        """Replaces a composite op with the ops of its rule, which may be composite."""
        op = self._own_op(op)
        before = _native.previous_op(op)
        values = _native.build_decomposition(op)
        if values is None:
            raise Error(f"{describe(op)} is not composite")
        try:
            self.replace(op, values)
        except Error:
            while (built := _native.previous_op(op)) is not before:
                handles.erase(built)
            raise

    def _own_op(self, op: Op, role: str = "the op") -> ir.Operation:
        if not self._is_open:
            raise Error("the rewriter's pass has ended")
        op = handles.checked_op(op, role)
        if not _native.is_nested_in(op, self._module.operation):
            raise Error(f"{role} is not inside the module that is being rewritten")
        return op

    def _own_value(self, value: ValueLike, role: str) -> ir.Value:
        value = handles.checked_value(value, role)
        self._own_op(handles.owner_of(value), role)
        return value


def _as_list(replacement: Replacement) -> list[ValueLike | None]:
    if isinstance(replacement, ir.OpView | ir.Operation):
        return list(handles.checked_op(replacement, "the replacement").results)
    if isinstance(replacement, list | tuple | ir.OpResultList | ir.OpOperandList):
        return handles.checked_list(replacement, "the replacement")
    return [replacement]
