"""The named handles through which a predictor takes and gives arrays."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._model import TensorSpec, view_as_array
from ._types import DataType, InferenceError


class Tensor:
    """One input or output of a predictor. It stays valid across runs and shapes."""

    def __init__(self, spec: TensorSpec, *, is_input: bool) -> None:
        self._spec = spec
        self._is_input = is_input
        self._array: NDArray[Any] | None = None
        # What `shape` says while there is no array.
        self._announced_shape = [0]

    def reshape(self, shape: Sequence[int], /) -> None:
        """Announces an input's shape. It is optional: an array brings its own."""
        self._require_input()
        self._announced_shape = [operator.index(extent) for extent in shape]
        if self._array is not None:
            try:
                self._array = self._array.reshape(self._announced_shape)
            except ValueError:
                self._array = None

    def copy_from_cpu(self, data: NDArray[Any]) -> None:
        """Sets an input to a copy of `data`, which the caller may then reuse."""
        self._require_input()
        if not isinstance(data, np.ndarray):
            raise TypeError(f"copy_from_cpu takes a NumPy array, not {type(data)}")
        self._hold(np.array(data, order="C"))

    def share_external_data(self, data: ArrayLike) -> None:
        """Makes each run read an input from `data`: an array or a Paddle tensor."""
        self._require_input()
        self._hold(view_as_array(data))

    def copy_to_cpu(self) -> NDArray[Any]:
        """Returns a new array with the handle's contents."""
        return self._contents().copy()

    def shape(self) -> list[int]:
        return list(self._announced_shape if self._array is None else self._array.shape)

    def type(self) -> DataType:
        dtype = self._spec.dtype if self._array is None else self._array.dtype
        if dtype.name.upper() not in DataType.__members__:
            raise InferenceError(f"{self._describe()} is {dtype}, which is no DataType")
        return DataType[dtype.name.upper()]

    def lod(self) -> list[list[int]]:
        return []

    def set_lod(self, levels: Sequence[Sequence[int]], /) -> None:
        if len(levels):
            raise InferenceError(f"{self._describe()}: LoD tensors are not supported")

    def __repr__(self) -> str:
        return f"<pdop.inference.Tensor {self._spec}>"

    def _hold(self, array: NDArray[Any]) -> None:
        # Paddle hands bfloat16 to NumPy as its bits.
        if self._spec.dtype.name == "bfloat16" and array.dtype == np.uint16:
            array = array.view(self._spec.dtype)
        self._array = array

    def _contents(self) -> NDArray[Any]:
        if self._array is None:
            remedy = "call copy_from_cpu" if self._is_input else "run the predictor"
            raise InferenceError(f"{self._describe()} holds no data; {remedy} first")
        return self._array

    def _as_input(self) -> NDArray[Any]:
        """The contents, in the model's dtype if that changes no value."""
        array = self._contents()
        if array.dtype == self._spec.dtype or array.dtype.kind not in "biuf":
            return array
        with np.errstate(all="ignore"):
            cast = array.astype(self._spec.dtype)
            back = cast.astype(array.dtype)
            is_exact = np.array_equal(back, array, equal_nan=array.dtype.kind == "f")
            # A cast between signed and unsigned integers goes there and back unchanged.
            return cast if is_exact and ((cast < 0) == (array < 0)).all() else array

    def _defies_declaration(self) -> bool:
        declared, given = self._spec.shape, self._contents().shape
        return len(declared) == len(given) and any(
            extent not in (None, actual)
            for extent, actual in zip(declared, given, strict=True)
        )

    def _require_input(self) -> None:
        if not self._is_input:
            raise InferenceError(f"{self._describe()} is read-only")

    def _describe(self) -> str:
        return f"{'input' if self._is_input else 'output'} '{self._spec.name}'"


class Result(np.ndarray[Any, np.dtype[Any]]):
    """An array that also has the methods by which scripts read a Paddle tensor."""

    def cpu(self) -> "Result":
        return self

    def numpy(self) -> NDArray[Any]:
        return np.array(self)
