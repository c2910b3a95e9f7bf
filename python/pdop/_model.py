"""Calling a compiled model with NumPy arrays."""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _capi
from ._dtypes import find_dtype
from ._error import Error
from ._handle import Handle
from ._libraries import load_library
from ._printable import make_printable
from ._resources import Resources


@dataclass(frozen=True)
class TensorSpec:
    """One input or output of a model. A dynamic extent is None."""

    name: str
    shape: tuple[int | None, ...]
    dtype: np.dtype[Any]

    def __str__(self) -> str:
        extents = ", ".join("?" if n is None else str(n) for n in self.shape)
        return f"{make_printable(self.name)}: {self.dtype}[{extents}]"


@dataclass(frozen=True)
class KernelTime:
    """One kernel of a profiled call.

    `label` names the ops and the layer that it computes. `implementation` is
    "generated", or oneDNN's name for the code that it chose. `start` is in seconds
    since the call began. `bytes` counts each element that it reads or writes once.
    """

    label: str
    implementation: str
    seconds: float
    start: float = 0.0
    flops: int = 0
    bytes: int = 0

    @property
    def gflops_per_second(self) -> float:
        return self.flops / self.seconds / 1e9 if self.seconds else 0.0

    @property
    def gigabytes_per_second(self) -> float:
        return self.bytes / self.seconds / 1e9 if self.seconds else 0.0


class Model:
    """A compiled model, from `pdop.compile`. Threads may call it at the same time.

    Its pickle holds the machine code and the weights, for the same build of PdOp. That
    of a model from a library holds only the library's path.
    """

    def __init__(
        self, handle: Handle, resources: Resources, library: Path | None = None
    ) -> None:
        self._handle = handle
        self._library = library
        self._resources = resources
        info = handle.describe()
        self._memory_limit: int = info.memory_limit
        self._inputs = tuple(map(_describe, info.inputs[: info.input_count]))
        self._outputs = tuple(map(_describe, info.outputs[: info.output_count]))
        self._output_dtypes = [spec.dtype for spec in self._outputs]

    @property
    def inputs(self) -> list[TensorSpec]:
        """What a call takes, in order."""
        return list(self._inputs)

    @property
    def outputs(self) -> list[TensorSpec]:
        """What a call returns, in order."""
        return list(self._outputs)

    @property
    def threads(self) -> int:
        """How many threads one call may use."""
        return int(self._handle.describe().threads)

    @property
    def from_cache(self) -> bool:
        """Whether the code was found in the cache on disk."""
        return bool(self._handle.describe().from_cache)

    @property
    def memory_limit(self) -> int:
        """The bytes of working memory that all calls together may hold."""
        return self._memory_limit

    @property
    def working_memory(self) -> int:
        """The bytes that count against the memory limit now."""
        return int(self._handle.describe().working_memory)

    def release_memory(self) -> None:
        """Gives the system the memory that finished calls have left for later ones."""
        self._handle.release_memory()

    def __call__(
        self, /, *arrays: ArrayLike, **by_name: ArrayLike
    ) -> list[NDArray[Any]]:
        """Runs the model on inputs given by position or by name.

        An input must have its dtype already, but may have any layout or byte order.
        It may be any object that NumPy can convert, or that offers DLPack.
        """
        return self._handle.run(self._bind(arrays, by_name), self._output_dtypes)

    def profile(self, /, *arrays: ArrayLike, **by_name: ArrayLike) -> list[KernelTime]:
        """Runs the model once, and returns its kernels in the order that they ran."""
        profile = _capi.Profile()
        try:
            self._handle.run(self._bind(arrays, by_name), self._output_dtypes, profile)
            return list(map(_describe_kernel, profile.kernels[: profile.count]))
        finally:
            self._handle.runner.profile_free(profile)

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[object, Resources]]:
        if self._library is not None:
            return open_library, (self._library, self._resources)
        return _unpickle, (self._handle.write_image(), self._resources)

    def __repr__(self) -> str:
        return f"<pdop.Model ({_join(self._inputs)}) -> ({_join(self._outputs)})>"

    def _bind(
        self, arrays: Sequence[ArrayLike], by_name: Mapping[str, ArrayLike]
    ) -> list[NDArray[Any]]:
        def refuse(problem: str) -> Error:
            return Error(f"{problem}; the model takes ({_join(self._inputs)})")

        names = [spec.name for spec in self._inputs]
        if len(arrays) > len(names):
            raise refuse(f"too many inputs: {len(arrays)}")
        given = dict(zip(names, arrays, strict=False))
        for name, array in by_name.items():
            if name not in names:
                raise refuse(f"there is no input '{name}'")
            if name in given:
                raise refuse(f"input '{name}' is given twice")
            given[name] = array
        for name in names:
            if name not in given:
                raise refuse(f"input {name!r} is missing")
        return [
            _as_dense(given[spec.name], spec, self._memory_limit)
            for spec in self._inputs
        ]


def _unpickle(image: bytes, resources: Resources) -> Model:
    arguments = image, len(image), resources.as_limits()
    return Model(Handle(_capi.libpdop, _capi.load_image, *arguments), resources)


def open_library(path: Path, resources: Resources) -> Model:
    library = load_library(path)
    handle = Handle(library, library.open, resources.as_limits())
    return Model(handle, resources, path.absolute())


def _describe(spec: _capi.TensorSpec) -> TensorSpec:
    name = ctypes.string_at(spec.name, spec.name_size).decode()
    shape = tuple(None if extent < 0 else extent for extent in spec.shape[: spec.rank])
    return TensorSpec(name, shape, find_dtype(spec.dtype.decode()))


def _describe_kernel(kernel: _capi.KernelTime) -> KernelTime:
    return KernelTime(
        kernel.label.decode(errors="replace"),
        kernel.implementation.decode(),
        kernel.seconds,
        kernel.start,
        int(kernel.flops),
        int(kernel.bytes),
    )


def _join(specs: Sequence[TensorSpec]) -> str:
    return ", ".join(map(str, specs))


def view_as_array(value: Any) -> NDArray[Any]:
    """Like `np.asarray`, and also takes what offers DLPack, without a copy."""
    if isinstance(value, np.ndarray) or not hasattr(value, "__dlpack__"):
        return np.asarray(value)
    try:
        return np.from_dlpack(value)
    except (BufferError, RuntimeError, TypeError):
        # NumPy's DLPack has no bfloat16, and no memory but the CPU's.
        if not hasattr(value, "__array__"):
            raise
        return np.asarray(value)


def _as_dense(value: ArrayLike, spec: TensorSpec, memory_limit: int) -> NDArray[Any]:
    """Returns an input as libpdop takes it, copied only if it must be."""
    try:
        array = view_as_array(value)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise Error(f"input {spec.name!r} is not an array: {error}") from error
    if array.dtype == spec.dtype and array.flags.c_contiguous and array.flags.aligned:
        return array
    # An "equivalent" dtype differs in byte order at most.
    if not np.can_cast(array.dtype, spec.dtype, "equiv"):
        raise Error(
            f"input {spec.name!r} must have dtype {spec.dtype}, not {array.dtype.name}"
        )
    # A view can stand for far more memory than it takes.
    if array.nbytes > memory_limit and not array.flags.c_contiguous:
        raise Error(
            f"out of memory: a dense copy of input {spec.name!r} needs {array.nbytes} "
            f"bytes, and the memory limit is {memory_limit}"
        )
    return np.require(array, spec.dtype, ["C_CONTIGUOUS", "ALIGNED"])
