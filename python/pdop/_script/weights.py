"""A module's parameters as NumPy arrays."""

from collections import defaultdict
from collections.abc import Iterator, MutableMapping
from typing import Any

import numpy as np
from mlir import ir
from numpy.typing import ArrayLike, NDArray

from .._error import Error
from .arrays import constant_value, dtype_of, to_attribute
from .handles import checked_root, is_alive
from .navigation import walk


class Weights(MutableMapping[str, NDArray[Any]]):
    """A live view of a module's `pd_op.parameter` ops, from their names to arrays.

    Reading gives a read-only copy. Assigning copies an array of the same shape and
    dtype into the module.
    """

    def __init__(self, module: ir.Module) -> None:
        checked_root(module)
        self._module = module
        self._ops: dict[str, list[ir.Operation]] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        array = constant_value(self._find(name)[0])
        assert array is not None
        return array

    def __setitem__(self, name: str, value: ArrayLike) -> None:
        ops = self._find(name)
        array = np.asarray(value)
        for op in ops:
            shape, dtype = tuple(op.result.type.shape), dtype_of(op)
            # An "equivalent" dtype differs in byte order at most.
            if array.shape != shape or not np.can_cast(array.dtype, dtype, "equiv"):
                raise Error(
                    f"the weight {name!r} is {dtype}{list(shape)}, "
                    f"not {array.dtype.name}{list(array.shape)}"
                )
        elements = to_attribute(array, self._module.context)
        for op in ops:
            op.attributes["value"] = elements

    def __delitem__(self, name: str) -> None:
        raise Error(f"the weight {name!r} goes away only with the ops that use it")

    def __contains__(self, name: object) -> bool:
        return name in self._scan()

    def __iter__(self) -> Iterator[str]:
        return iter(self._scan())

    def __len__(self) -> int:
        return len(self._scan())

    def __repr__(self) -> str:
        return f"<pdop.Weights of {len(self)} parameters>"

    def _find(self, name: str) -> list[ir.Operation]:
        ops = self._ops.get(name)
        if ops and all(is_alive(op) and _name_of(op) == name for op in ops):
            return ops
        return self._scan()[name]

    def _scan(self) -> dict[str, list[ir.Operation]]:
        ops = defaultdict(list)
        for op in walk(self._module, "pd_op.parameter"):
            ops[_name_of(op.operation)].append(op.operation)
        self._ops = dict(ops)
        return self._ops


def _name_of(parameter: ir.Operation) -> str:
    name: bytes = parameter.attributes["name"].value_bytes
    return name.decode(errors="surrogateescape")
