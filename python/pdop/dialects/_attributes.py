"""Attributes from plain Python values."""

import numbers
import operator
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
from mlir import ir

from .._error import Error
from .._script import arrays, handles

Converter: TypeAlias = Callable[[Any, ir.Context], ir.Attribute]


def _boolean(value: Any, context: ir.Context) -> ir.Attribute:
    if not isinstance(value, bool | np.bool_):
        raise TypeError
    return ir.BoolAttr.get(bool(value), context)


def _integer(value: Any, context: ir.Context) -> ir.Attribute:
    i64 = ir.IntegerType.get_signless(64, context)
    return ir.IntegerAttr.get(i64, operator.index(value))


def _real(value: Any, context: ir.Context) -> ir.Attribute:
    if isinstance(value, str | bytes):
        raise TypeError
    return ir.FloatAttr.get_f64(float(value), context)


def _number(value: Any, context: ir.Context) -> ir.Attribute:
    if isinstance(value, bool | np.bool_):
        return _boolean(value, context)
    return (_integer if isinstance(value, numbers.Integral) else _real)(value, context)


def _string(value: Any, context: ir.Context) -> ir.Attribute:
    if not isinstance(value, str):
        raise TypeError
    return ir.StringAttr.get(value.encode(errors="surrogateescape"), context)


def _dtype(value: Any, context: ir.Context) -> ir.Attribute:
    if not isinstance(value, ir.Type):
        value = arrays.element_type(value, context)
    if value.context is not context:
        raise Error("it belongs to another context")
    return ir.TypeAttr.get(value, context)


def _elements(value: Any, context: ir.Context) -> ir.Attribute:
    return arrays.to_attribute(as_array(value), context)


def _list_of(convert: Converter) -> Converter:
    def convert_all(values: Iterable[Any], context: ir.Context) -> ir.Attribute:
        items = [
            v if isinstance(v, ir.Attribute) else convert(v, context) for v in values
        ]
        return ir.ArrayAttr.get(items, context)

    return convert_all


def as_array(value: Any, dtype: np.dtype[Any] | None = None) -> np.typing.NDArray[Any]:
    """NumPy's values keep their dtype, and Python's take `dtype` if they fit it.

    Python's floats are otherwise float32, as in Paddle.
    """
    array = np.asarray(value)
    if isinstance(value, np.ndarray | np.generic):
        return array
    if array.dtype.kind not in "biuf":
        raise Error(f"{value!r:.80} is not a tensor or an array of numbers")
    # NumPy sees bfloat16 as opaque bytes.
    takes = {"b": "b", "i": "biu", "u": "biu", "f": "biuf", "V": "biuf"}
    if dtype is not None and (array.size == 0 or array.dtype.kind in takes[dtype.kind]):
        return np.array(value, dtype)
    return array.astype(np.float32) if array.dtype.kind == "f" else array


# What each kind is converted by, stored as and called.
_KINDS: dict[str, tuple[Converter, tuple[Any, ...], str]] = {
    "bool": (_boolean, (ir.BoolAttr,), "a bool"),
    "int": (_integer, (ir.IntegerAttr,), "a 64-bit integer"),
    "float": (_real, (ir.FloatAttr,), "a number"),
    "str": (_string, (ir.StringAttr,), "a string"),
    "dtype": (_dtype, (ir.TypeAttr,), "a dtype"),
    "ints": (_list_of(_integer), (ir.ArrayAttr,), "a list of integers"),
    "floats": (_list_of(_real), (ir.ArrayAttr,), "a list of numbers"),
    "numbers": (_list_of(_number), (ir.ArrayAttr,), "a list of numbers"),
    "elements": (
        _elements,
        (ir.DenseElementsAttr, ir.DenseResourceElementsAttr),
        "an array",
    ),
}


class Attribute:
    """An op's attribute. It reads as an `ir.Attribute`, and takes Python values too."""

    def __init__(
        self,
        name: str,
        kind: str,
        presence: Literal["required", "defaulted", "optional"],
    ) -> None:
        self.name = name
        self.is_required = presence == "required"
        self._is_optional = presence == "optional"
        self._kind = kind

    def __get__(self, op: Any, owner: type | None = None) -> Any:
        if op is None:
            return self
        attributes = handles.checked_op(op).attributes
        if self._is_optional and self.name not in attributes:
            return None
        return attributes[self.name]

    def __set__(self, op: Any, value: Any) -> None:
        op = handles.checked_op(op)
        if value is not None or not self._is_optional:
            op.attributes[self.name] = self.convert(value, op.name, op.context)
        elif self.name in op.attributes:
            del op.attributes[self.name]

    def __delete__(self, op: Any) -> None:
        self.__set__(op, None)

    def convert(self, value: Any, op_name: str, context: ir.Context) -> ir.Attribute:
        convert, storage, expected = _KINDS[self._kind]
        subject = f"attribute '{self.name}' of {op_name}"
        if isinstance(value, ir.Attribute):
            if value.context is not context:
                raise Error(f"{subject} belongs to another context")
            # MLIR would store one of another class as null, and later read that.
            if any(cls.isinstance(value) for cls in storage):
                return value
        elif value is not None:
            try:
                return convert(value, context)
            except Error as error:
                raise Error(f"{subject}: {error}") from None
            except (TypeError, ValueError, OverflowError):
                pass
        raise Error(f"{subject} must be {expected}, not {value!r:.80}")
