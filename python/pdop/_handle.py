"""Owning libpdop's models and results."""

import ctypes
import threading
from collections.abc import Callable, Generator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _capi
from ._error import Error
from ._fork import guard_against_fork


class Handle:
    """A `pdop_model`."""

    def __init__(
        self, runner: _capi.Runner, make: Callable[..., None], *arguments: object
    ) -> None:
        """`make` is a function of `runner`, and takes the address to fill in last."""
        self.runner = runner
        self._model = ctypes.c_void_p()
        guard_against_fork(make, *arguments, self._model)
        info = self.describe()
        self._input_dtypes = [spec.dtype for spec in info.inputs[: info.input_count]]

    def __del__(self) -> None:
        self.runner.model_free(self._model)

    def describe(self) -> _capi.ModelInfo:
        info: _capi.ModelInfo = self.runner.model_describe(self._model)
        return info

    def release_memory(self) -> None:
        guard_against_fork(self.runner.model_release_memory, self._model)

    def trim_memory(self) -> None:
        guard_against_fork(self.runner.model_trim_memory, self._model)

    def write_image(self) -> bytes:
        size = ctypes.c_size_t()
        _capi.model_write_image(self._model, None, 0, size)
        image = ctypes.create_string_buffer(size.value)
        _capi.model_write_image(self._model, image, size, size)
        return image.raw

    def run(
        self,
        arrays: Sequence[NDArray[Any]],
        output_dtypes: Sequence[np.dtype[Any]],
        profile: _capi.Profile | None = None,
    ) -> list[NDArray[Any]]:
        """The arrays must be dense and aligned, and have the inputs' dtypes."""
        inputs = (_capi.Tensor * len(arrays))()
        for tensor, array, dtype in zip(
            inputs, arrays, self._input_dtypes, strict=True
        ):
            tensor.dtype, tensor.data = dtype, array.ctypes.data
            tensor.shape = (ctypes.c_int64 * array.ndim)(*array.shape)
            tensor.rank = array.ndim
        outputs = (_capi.Tensor * len(output_dtypes))()
        # They exist before the call, so that no interruption can leak its results.
        owners = [_Output(tensor, self.runner.output_free) for tensor in outputs]

        options = _capi.RunOptions()
        if profile is not None:
            options.profile = ctypes.pointer(profile)
        interruptions: list[BaseException] = []
        if threading.current_thread() is threading.main_thread():
            signals = _handle_signals(interruptions)
            next(signals)
            options.should_stop = _capi.ShouldStop(signals.send)
        call = self._model, inputs, len(inputs), outputs, len(outputs), options
        try:
            guard_against_fork(self.runner.run, *call)
        except Error:
            if not interruptions:
                raise
        if interruptions:
            raise interruptions.pop()
        return [o.view(dtype) for o, dtype in zip(owners, output_dtypes, strict=True)]


def _handle_signals(interruptions: list[BaseException]) -> Generator[bool, None, None]:
    """Yields whether a handler of signals has raised an exception, as Ctrl-C's does.

    Python runs those handlers wherever it resumes, and ctypes drops an exception that
    leaves a callback. Unlike a function, a generator resumes inside its `try`.
    """
    try:
        while True:
            yield False
    except GeneratorExit:
        return
    except BaseException as error:
        interruptions.append(error)
    yield True


class _Output:
    """The memory behind one array that a call returns."""

    __slots__ = ("__array_interface__", "_free", "_tensor")

    def __init__(self, tensor: _capi.Tensor, free: Callable[..., None]) -> None:
        self._free = free
        self._tensor = tensor

    def __del__(self) -> None:
        self._free(self._tensor)

    def view(self, dtype: np.dtype[Any]) -> NDArray[Any]:
        tensor = self._tensor
        # The protocol has no bfloat16, so the elements pass as unsigned integers.
        self.__array_interface__ = {
            "version": 3,
            "data": (tensor.data, False),
            "shape": tuple(tensor.shape[: tensor.rank]),
            "typestr": f"=u{dtype.itemsize}",
        }
        return np.asarray(self).view(dtype)
