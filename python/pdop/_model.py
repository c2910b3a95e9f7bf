"""Calling a compiled model with NumPy arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._fork import guard_against_fork
from ._native import Error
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

    Its pickle holds the machine code and the weights, for the same build of PdOp.
    """

    def __init__(
        self, load: Callable[[int, int], _native.Model], resources: Resources
    ) -> None:
        """`load` takes the number of threads and the memory limit."""
        threads, self._memory_limit = resources.resolve()
        self._native = native = guard_against_fork(load, threads, self._memory_limit)
        self._resources = resources
        self._inputs = tuple(map(_describe, native.inputs))
        self._outputs = tuple(map(_describe, native.outputs))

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
        return self._native.threads

    @property
    def from_cache(self) -> bool:
        """Whether the code was found in the cache on disk."""
        return self._native.from_cache

    @property
    def memory_limit(self) -> int:
        """The bytes of working memory that all calls together may hold."""
        return self._memory_limit

    @property
    def working_memory(self) -> int:
        """The bytes that count against the memory limit now."""
        return self._native.working_memory

    def release_memory(self) -> None:
        """Gives the system the memory that finished calls have left for later ones."""
        guard_against_fork(self._native.release_memory)

    def __call__(
        self, /, *arrays: ArrayLike, **by_name: ArrayLike
    ) -> list[NDArray[Any]]:
        """Runs the model on inputs given by position or by name.

        An input must have its dtype already, but may have any layout or byte order.
        It may be any object that NumPy can convert, or that offers DLPack.
        """
        inputs = self._bind(arrays, by_name)
        outputs, _ = guard_against_fork(self._native.run, inputs, False)
        return [
            bits.view(spec.dtype)
            for bits, spec in zip(outputs, self._outputs, strict=True)
        ]

    def profile(self, /, *arrays: ArrayLike, **by_name: ArrayLike) -> list[KernelTime]:
        """Runs the model once, and returns its kernels in the order that they ran."""
        inputs = self._bind(arrays, by_name)
        _, events = guard_against_fork(self._native.run, inputs, True)
        return [
            KernelTime(
                e.label,
                e.implementation,
                e.seconds,
                e.start,
                int(e.flops),
                int(e.bytes),
            )
            for e in events
        ]

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[bytes, Resources]]:
        return _unpickle, (self._native.write_image(), self._resources)

    def __repr__(self) -> str:
        return f"<pdop.Model ({_join(self._inputs)}) -> ({_join(self._outputs)})>"

    def _bind(
        self, arrays: Sequence[ArrayLike], by_name: Mapping[str, ArrayLike]
    ) -> list[NDArray[np.unsignedinteger]]:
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
            _as_dense_bits(given[spec.name], spec, self._memory_limit)
            for spec in self._inputs
        ]


def _unpickle(image: bytes, resources: Resources) -> Model:
    return Model(partial(_native.load_image, image), resources)


def _describe(spec: _native.TensorSpec) -> TensorSpec:
    shape = tuple(None if extent < 0 else extent for extent in spec.shape)
    dtype = np.dtype(ml_dtypes.bfloat16 if spec.dtype == "bfloat16" else spec.dtype)
    return TensorSpec(spec.name, shape, dtype)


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


def _as_dense_bits(
    value: ArrayLike, spec: TensorSpec, memory_limit: int
) -> NDArray[np.unsignedinteger]:
    """Returns an input as the native module takes it, copied only if it must be."""
    try:
        array = view_as_array(value)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise Error(f"input {spec.name!r} is not an array: {error}") from error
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
    dense = np.require(array, spec.dtype, ["C_CONTIGUOUS", "ALIGNED"])
    return dense.view(f"u{spec.dtype.itemsize}")
