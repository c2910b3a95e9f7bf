"""How the generated op classes build ops: with checks, and with inferred types."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias

import numpy as np
from mlir import ir
from numpy.typing import ArrayLike

from .._error import Error
from .._script import _native, arrays, handles
from ._attributes import Attribute, as_array

Operand: TypeAlias = handles.ValueLike | ArrayLike


@dataclass(frozen=True)
class OperandSpec:
    name: str
    count: Literal["one", "optional", "list"]
    # The dtype of a Python value, if it does not follow that of the other operands.
    dtype: str | None


@dataclass(frozen=True)
class EqualGroup:
    """An operand or result of an op whose lists all have one length.

    The accessors that MLIR 19 generates for these raise NameError.
    """

    kind: Literal["operands", "results"]
    are_lists: tuple[bool, ...]
    index: int

    def __get__(self, op: ir.OpView | None, owner: type) -> Any:
        if op is None:
            return self
        values = getattr(op.operation, self.kind)
        length = (len(values) - self.are_lists.count(False)) // sum(self.are_lists)
        start = sum(
            length if is_list else 1 for is_list in self.are_lists[: self.index]
        )
        is_list = self.are_lists[self.index]
        return values[start : start + length] if is_list else values[start]


class CheckedOp(ir.OpView):  # type: ignore[misc]
    """The base of the generated classes, which describe themselves in these."""

    _OPERANDS: ClassVar[tuple[OperandSpec, ...]]
    # An element type that each result may have, if the shape rule gives the types.
    _DRAFT_RESULTS: ClassVar[tuple[str, ...] | None]

    def erase(self) -> None:
        """Erases the op, unless a result is used."""
        handles.erase(self)

    def _build(
        self,
        arguments: Mapping[str, Any],
        types: ir.Type | Sequence[ir.Type] | None,
        loc: ir.Location | None,
        ip: ir.InsertionPoint | None,
    ) -> None:
        name = self.OPERATION_NAME
        ip = _insertion_point(ip, name)
        context = ip.block.owner.context
        loc = _location(loc, context)
        _native.load_dialect(context)

        attributes = {}
        for key, value in arguments.items():
            spec = vars(type(self)).get(key)
            if isinstance(spec, Attribute) and (value is not None or spec.is_required):
                attributes[spec.name] = spec.convert(value, name, context)

        # Nothing is left behind if the op turns out to be wrong.
        inserted: list[ir.Operation] = []
        try:
            operands = _Operands(name, loc, ip, inserted).convert(self, arguments)

            def create(results: Sequence[ir.Type]) -> ir.Operation:
                return self.build_generic(
                    results=list(results),
                    operands=operands,
                    attributes=dict(attributes),  # It adds the segments' sizes.
                    loc=loc,
                    ip=False,
                ).operation

            if self._DRAFT_RESULTS is not None:
                draft = create(
                    [
                        ir.Type.parse(f"tensor<0x{element}>", context)
                        for element in self._DRAFT_RESULTS
                    ]
                )
                try:
                    types = _native.infer_result_types(draft)
                finally:
                    handles.erase_detached(draft)
            elif types is None:
                # A literal has the type of its value.
                types = [attributes["value"].type] if "value" in attributes else []
            op = create(_checked_types(types, name, context))
            _insert(op, ip, inserted)
            _native.check_new_op(op)
        except BaseException:
            for built in reversed(inserted):
                handles.erase(built)
            raise

        for region in op.regions:
            carried = op.results.types if name == "pd_op.while" else []
            with loc:
                region.blocks.append(*carried)
        ir.OpView.__init__(self, op)


class _Operands:
    """Turns a constructor's arguments into values, and arrays into constants."""

    def __init__(
        self,
        op_name: str,
        loc: ir.Location,
        ip: ir.InsertionPoint,
        inserted: list[ir.Operation],
    ) -> None:
        self._op_name = op_name
        self._loc = loc
        self._ip = ip
        self._inserted = inserted

    def convert(self, op: CheckedOp, arguments: Mapping[str, Any]) -> list[Any]:
        """Returns the operands as `build_generic` takes them."""
        groups = [self._items(spec, arguments[spec.name]) for spec in op._OPERANDS]
        tensors = [
            item
            for spec, group in zip(op._OPERANDS, groups, strict=True)
            for item in group
            if spec.dtype is None and isinstance(item, ir.Value)
        ]
        shared = arrays.find_dtype(tensors[0]) if tensors else None

        operands: list[Any] = []
        for spec, group in zip(op._OPERANDS, groups, strict=True):
            dtype = np.dtype(spec.dtype) if spec.dtype else shared
            values = [self._value(spec, item, dtype) for item in group]
            if op._ODS_OPERAND_SEGMENTS is None:
                operands += values
            elif spec.count == "list":
                operands.append(values)
            else:
                operands.append(values[0] if values else None)
        return operands

    def _role(self, spec: OperandSpec) -> str:
        return f"operand '{spec.name}' of {self._op_name}"

    def _items(self, spec: OperandSpec, argument: Any) -> list[Any]:
        role = self._role(spec)
        if argument is None and spec.count != "one":
            return []
        if spec.count != "list":
            items = [argument]
        elif isinstance(argument, ir.OpView | ir.Operation):
            items = list(handles.checked_op(argument, role).results)
        else:
            items = handles.checked_list(argument, role)

        for index, item in enumerate(items):
            if isinstance(item, ir.Value | ir.OpView | ir.Operation):
                items[index] = handles.checked_value(item, role)
                if items[index].type.context is not self._loc.context:
                    raise Error(f"{role} belongs to another context")
            elif isinstance(item, list | tuple) and any(
                isinstance(part, ir.Value) for part in item
            ):
                raise Error(f"{role} must be one value, not a list of values")
        return items

    def _value(
        self, spec: OperandSpec, item: Any, dtype: np.dtype[Any] | None
    ) -> ir.Value:
        if isinstance(item, ir.Value):
            return item
        try:
            elements = arrays.to_attribute(as_array(item, dtype), self._loc.context)
        except (Error, TypeError, ValueError, OverflowError) as error:
            raise Error(f"{self._role(spec)}: {error}") from None
        constant = ir.Operation.create(
            "pd_op.constant",
            results=[elements.type],
            attributes={"value": elements},
            loc=self._loc,
            ip=False,
        ).operation
        _insert(constant, self._ip, self._inserted)
        return constant.result


def _insertion_point(ip: ir.InsertionPoint | None, op_name: str) -> ir.InsertionPoint:
    # Python frees an op that is in no block, whether or not others still use it.
    with suppress(ValueError):
        ip = ir.InsertionPoint.current if ip is None else ip
    if not isinstance(ip, ir.InsertionPoint):
        raise Error(
            f"{op_name} needs an insertion point: build it under "
            "`with rewriter.before(op)` or `with ir.InsertionPoint(...)`"
        )
    try:
        anchor = ip.block.owner if ip.ref_operation is None else ip.ref_operation
    except RuntimeError:
        anchor = None
    if anchor is None or not handles.is_alive(anchor):
        raise Error(f"the insertion point for {op_name} is stale: its op was erased")
    return ip


def _location(loc: ir.Location | None, context: ir.Context) -> ir.Location:
    try:
        loc = loc or ir.Location.current
    except ValueError:
        return ir.Location.unknown(context)
    return loc if loc.context is context else ir.Location.unknown(context)


def _checked_types(
    types: ir.Type | Sequence[ir.Type], op_name: str, context: ir.Context
) -> list[ir.Type]:
    types = [types] if isinstance(types, ir.Type) else list(types)
    if not all(isinstance(item, ir.Type) and item.context is context for item in types):
        raise Error(f"the results of {op_name} must be types of its context")
    return types


def _insert(
    op: ir.Operation, ip: ir.InsertionPoint, inserted: list[ir.Operation]
) -> None:
    try:
        ip.insert(op)
    except IndexError:
        name = op.name
        handles.erase_detached(op)
        raise Error(f"cannot insert {name} after the block's terminator") from None
    inserted.append(op)
