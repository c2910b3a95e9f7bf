"""Between NumPy's arrays and dtypes and MLIR's constants and types."""

from typing import Any

import ml_dtypes
import numpy as np
from mlir import ir
from numpy.typing import DTypeLike, NDArray

from .._error import Error
from . import _native
from .handles import ValueLike, checked_value

_DTYPES: dict[str, np.dtype[Any]] = {
    "i1": np.dtype(np.bool_),
    "ui8": np.dtype(np.uint8),
    "i8": np.dtype(np.int8),
    "i16": np.dtype(np.int16),
    "i32": np.dtype(np.int32),
    "i64": np.dtype(np.int64),
    "f16": np.dtype(np.float16),
    "bf16": np.dtype(ml_dtypes.bfloat16),
    "f32": np.dtype(np.float32),
    "f64": np.dtype(np.float64),
}
_SPELLINGS = {dtype.name: spelling for spelling, dtype in _DTYPES.items()}


def find_dtype(value: ir.Value) -> np.dtype[Any] | None:
    if not ir.RankedTensorType.isinstance(value.type):
        return None
    return _DTYPES.get(str(ir.RankedTensorType(value.type).element_type))


def dtype_of(value: ValueLike) -> np.dtype[Any]:
    """The NumPy dtype of a tensor's elements."""
    value = checked_value(value)
    dtype = find_dtype(value)
    if dtype is None:
        raise Error(f"the type {value.type} has no NumPy dtype")
    return dtype


def element_type(dtype: DTypeLike, context: ir.Context) -> ir.Type:
    """Takes whatever NumPy does, or MLIR's spelling, in which "i8" has 8 bits."""
    if isinstance(dtype, str) and dtype in _DTYPES:
        return ir.Type.parse(dtype, context)
    name = np.dtype(dtype).name
    if name not in _SPELLINGS:
        raise Error(f"the dtype {name} is not one of {', '.join(_SPELLINGS)}")
    return ir.Type.parse(_SPELLINGS[name], context)


def to_attribute(array: NDArray[Any], context: ir.Context) -> ir.Attribute:
    """Copies an array of any layout and byte order."""
    element = element_type(array.dtype, context)
    tensor = ir.RankedTensorType.get(
        list(array.shape), element, loc=ir.Location.unknown(context)
    )
    dense = np.ascontiguousarray(array, _DTYPES[str(element)])
    return _native.make_elements(tensor, dense.reshape(-1).view(np.uint8))


def constant_value(value: ValueLike) -> NDArray[Any] | None:
    """A read-only copy of a constant tensor, or None if `value` is not one."""
    value = checked_value(value)
    data = _native.read_constant(value)
    if data is None:
        return None
    shape = ir.RankedTensorType(value.type).shape
    elements = np.frombuffer(data, dtype_of(value))
    if elements.size == 1:
        return np.broadcast_to(elements.reshape(()), shape)
    return elements.reshape(shape)
