"""Paddle's enumerations, with its values, and the error that this interface raises."""

import enum
from collections.abc import Iterator
from contextlib import contextmanager

from .._dtypes import find_dtype
from .._error import Error


class InferenceError(Error, RuntimeError, ValueError):
    """A `pdop.Error` that handlers written for Paddle's errors catch too."""


@contextmanager
def raising_inference_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise InferenceError(str(error)) from None


class _Enum(enum.IntEnum):
    def __str__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


class DataType(_Enum):
    FLOAT32 = 0
    INT64 = 1
    INT32 = 2
    UINT8 = 3
    INT8 = 4
    FLOAT16 = 5
    BOOL = 6
    FLOAT64 = 7
    BFLOAT16 = 8


class PlaceType(_Enum):
    UNK = -1
    CPU = 0
    GPU = 1
    XPU = 2
    CUSTOM = 4


class PrecisionType(_Enum):
    Float32 = 0
    Int8 = 1
    Half = 2
    Bfloat16 = 3


def get_num_bytes_of_data_type(dtype: DataType, /) -> int:
    """The size of one element."""
    name = DataType(dtype).name.lower()
    return find_dtype(name).itemsize
