"""Seeded inputs for whole models."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.pictures import as_batch, render_line, render_page

# Each is nearly the same upside down, so that no classifier's softmax saturates.
_PHRASES = ("SOS", "0 8 0", "NOON", "x", "SIS 96", "HOH", "pod", "88 z")


@dataclass(frozen=True)
class Input:
    """An input of a model. A name in `shape` is a dynamic extent."""

    dtype: str
    shape: tuple[int | str, ...]
    # From a random generator and a shape to an array.
    generate: Callable

    def draw(self, random, sizes):
        shape = tuple(sizes.get(extent, extent) for extent in self.shape)
        return np.array(self.generate(random, shape), self.dtype)


def pictures(*shape):
    """Noise on patches of colour. Noise alone would pool to the same features."""

    def generate(random, shape):
        *leading, height, width = shape
        patches = random.normal(0, 0.8, (*leading, 3, 3))
        rows, columns = (np.arange(size) * 3 // size for size in (height, width))
        return patches[..., rows[:, None], columns] + random.normal(0, 0.6, shape)

    return Input("float32", shape, generate)


def _rendered(render, shape, lines):
    def generate(random, shape):
        count, _, height, width = shape
        texts = ["\n".join(random.choice(_PHRASES, lines)) for _ in range(count)]
        return as_batch(*(render(text, height, width) for text in texts))

    return Input("float32", shape, generate)


def pages(*shape):
    """Rendered text, for trained detectors: on noise their output is all but zero."""
    return _rendered(render_page, shape, 3)


def lines(*shape):
    return _rendered(render_line, shape, 1)


def numbers(*shape, low=-2, high=2):
    return Input("float32", shape, lambda random, at: random.uniform(low, high, at))


def tokens(*shape, vocabulary):
    return Input("int64", shape, lambda random, at: random.integers(0, vocabulary, at))


def padding_mask(batch, length):
    """Ones for the tokens of each sentence, then zeros."""

    def generate(random, shape):
        count, longest = shape
        lengths = random.integers(longest // 2, longest, (count, 1)) + 1
        return np.arange(longest) < lengths

    return Input("int64", (batch, length), generate)
