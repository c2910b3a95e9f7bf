"""Descriptions of a case's inputs and weights, from which arrays are drawn."""

from dataclasses import dataclass, replace
from functools import partial

import ml_dtypes  # noqa: F401 (teaches NumPy the name "bfloat16")
import numpy as np


def is_float(dtype):
    return "float" in np.dtype(dtype).name


def default_range(dtype):
    if is_float(dtype):
        return (-2, 2)
    return {"bool": (0, 1), "uint8": (0, 20)}.get(dtype, (-9, 9))


@dataclass(frozen=True)
class Tensor:
    """A tensor of seeded random values. A name in `shape` is a dynamic extent."""

    dtype: str
    shape: tuple[int | str, ...]
    bounds: tuple[float, float]
    planted: tuple[float, ...] = ()
    contents: tuple = ()
    is_weight: bool = False
    is_whole: bool = False
    density: float = 1

    def within(self, low, high):
        """Draws the values uniformly from [low, high]."""
        return replace(self, bounds=(low, high))

    def counts(self, low, high):
        """Draws whole numbers from [low, high], whatever the type."""
        return replace(self, bounds=(low, high), is_whole=True)

    def sparse(self, density):
        """Keeps this share of the values, and makes the others 0."""
        return replace(self, density=density)

    def containing(self, *values):
        """Plants these values at random places, the last element among them."""
        return replace(self, planted=values)

    def draw(self, random, sizes, run):
        if self.contents:
            return np.array(self.contents[run % len(self.contents)], self.dtype)
        shape = [sizes.get(extent, extent) for extent in self.shape]
        if is_float(self.dtype) and not self.is_whole:
            array = random.uniform(*self.bounds, shape)
        else:
            array = random.integers(*self.bounds, shape, endpoint=True)
        if self.density < 1:
            array = np.where(random.random(shape) < self.density, array, 0)
        if self.planted:
            array = array.astype(np.result_type(array, *self.planted))
            # The last element is in the remainder of a vectorised loop.
            last = array.size - 1
            others = random.choice(last, len(self.planted) - 1, replace=False)
            array.flat[random.permutation([*others, last])] = self.planted
        return array.astype(self.dtype)


def tensor(dtype, *shape):
    """An input of the model."""
    return Tensor(dtype, shape, default_range(dtype))


def weight(*shape, dtype="float32"):
    """A parameter, which is stored in the `.pdiparams` file."""
    bounds = (-0.5, 0.5) if is_float(dtype) else default_range(dtype)
    return Tensor(dtype, shape, bounds, is_weight=True)


def given(dtype, *contents):
    """An input with these exact contents, which successive runs take in turn."""
    return replace(tensor(dtype, *np.shape(contents[0])), contents=contents)


f16 = partial(tensor, "float16")
bf16 = partial(tensor, "bfloat16")
f32 = partial(tensor, "float32")
f64 = partial(tensor, "float64")
i32 = partial(tensor, "int32")
i64 = partial(tensor, "int64")
