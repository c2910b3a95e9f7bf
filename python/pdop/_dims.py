"""Names for the inputs' dimensions, and facts about them."""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TypeAlias

from ._error import Error

_LARGEST_BOUND = 2**31 - 1


@dataclass(frozen=True)
class Dim:
    """A dimension of an input. Those with the same name are equal.

    The compiler relies on these facts, and each call checks them. `min` and `max`
    are inclusive. Without a `min`, the extent may be 0.
    """

    name: str | None = None
    _: KW_ONLY
    min: int | None = None
    max: int | None = None
    multiple_of: int | None = None

    def __post_init__(self) -> None:
        name = self.name
        if name is not None and not (isinstance(name, str) and name.isidentifier()):
            raise Error(f"a dimension's name must be an identifier, not {name!r}")
        _check_bound("min", self.min, 0)
        _check_bound("max", self.max, self.min or 0)
        _check_bound("multiple_of", self.multiple_of, 1)
        least, step = self.min or 0, self.multiple_of or 1
        if self.max is not None and self.max // step * step < least:
            raise Error(f"no multiple of {step} is between {least} and {self.max}")


InputDims: TypeAlias = Mapping[str, Sequence[Dim | str | int | None]]


def describe_dims(dims: InputDims | None) -> dict[str, list[Dim]]:
    """Checks `dims`, and spells each of its items as a `Dim`."""
    if dims is None:
        return {}
    if not isinstance(dims, Mapping) or not all(isinstance(key, str) for key in dims):
        raise Error(f"dims must map input names to lists, not {dims!r}")
    described = {}
    for name, items in dims.items():
        try:
            if isinstance(items, str | bytes) or not isinstance(items, Sequence):
                raise Error(f"expected a list, not {items!r}")
            described[name] = [_describe_dim(item) for item in items]
        except Error as error:
            raise Error(f"dims of input '{name}': {error}") from None
    return described


def _check_bound(what: str, value: int | None, least: int) -> None:
    if value is not None and not (
        isinstance(value, numbers.Integral)
        and not isinstance(value, bool)
        and least <= value <= _LARGEST_BOUND
    ):
        raise Error(
            f"{what} must be an integer from {least} to {_LARGEST_BOUND}, not {value!r}"
        )


def _describe_dim(item: Dim | str | int | None) -> Dim:
    if isinstance(item, Dim):
        return item
    if item is None or isinstance(item, str):
        return Dim(item)
    _check_bound("a fixed extent", item, 0)
    return Dim(min=item, max=item)
