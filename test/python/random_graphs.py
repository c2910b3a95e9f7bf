"""Seeded graphs of updates in place, slices, shifts and contractions.

Each step builds its ops and computes their result in float64. The tensors are
channels-last, and large enough to run in bands.
"""

from dataclasses import dataclass

import numpy as np
from mlir import ir
from numpy.lib.stride_tricks import sliding_window_view

from harness.building import build_module
from pdop.dialects import pd_op

END = 2**31 - 1


@dataclass(frozen=True)
class Node:
    value: ir.Value
    array: np.ndarray


def along(axis, start, end, step=1):
    return (*[slice(None)] * axis, slice(start, end, step))


def cut(x, axis, start, end):
    value = pd_op.slice(x.value, [start], [end], axes=[axis])
    return Node(value, x.array[along(axis, start, end)])


class Steps:
    """Each public method makes a node from an earlier one."""

    def __init__(self, random, first):
        self.random = random
        self.nodes = [first]

    def _pick(self, items):
        return items[self.random.integers(len(items))]

    def _axis(self, x):
        return self._pick([1, 1, *range(1, x.array.ndim), x.array.ndim - 1])

    def _weights(self, shape, depth):
        """Small integers are exact, and so rule out folding and Winograd's method."""
        if self.random.random() < 0.2:
            return (self.random.integers(-2, 3, shape) / 16).astype(np.float32)
        return self.random.normal(0, depth**-0.5, shape).astype(np.float32)

    def _fit(self, shape):
        """Some earlier node of this shape, or a corner of one, or a constant."""
        fitting = [
            node
            for node in self.nodes
            if all(np.greater_equal(node.array.shape, shape))
        ]
        if not fitting:
            array = self.random.normal(size=shape[-1:]).astype(np.float32)
            return Node(pd_op.constant(array), array)
        node = self._pick(fitting)
        for axis, extent in enumerate(shape):
            if spare := node.array.shape[axis] - extent:
                start = self._pick([0, spare])
                node = cut(node, axis, start, start + extent)
        return node

    def squash(self, x):
        return Node(pd_op.tanh(x.value), np.tanh(x.array))

    def combine(self, x):
        y = self._fit(x.array.shape)
        op, function = self._pick(
            [
                (pd_op.add, np.add),
                (pd_op.subtract, np.subtract),
                (pd_op.maximum, np.maximum),
            ]
        )
        return Node(op(x.value, y.value), function(x.array, y.array))

    def shift(self, x):
        axis = self._axis(x)
        distance = int(self.random.integers(1, 5))
        if x.array.shape[axis] <= 2 * distance:
            return self.squash(x)
        later, earlier = cut(x, axis, distance, END), cut(x, axis, 0, -distance)
        difference = pd_op.subtract(later.value, earlier.value)
        return Node(difference, later.array - earlier.array)

    def pad(self, x):
        amounts = np.zeros((x.array.ndim, 2), int)
        amounts[self._axis(x)] = self.random.integers(0, 4, 2)
        value = pd_op.pad(x.value, [0.0], paddings=amounts.ravel().tolist())
        return Node(value, np.pad(x.array, amounts))

    def roll(self, x):
        axis, distance = self._axis(x), int(self.random.integers(-3, 4))
        value = pd_op.roll(x.value, [distance], axis=[axis])
        return Node(value, np.roll(x.array, distance, axis))

    def update(self, x):
        axis = self._pick([1, *[x.array.ndim - 1] * 3])
        start = int(self.random.integers(x.array.shape[axis])) * self._pick([0, 1])
        end = int(self.random.integers(start, x.array.shape[axis])) + 1
        step = self._pick([1, 1, 1, 2])
        array = x.array.copy()
        part = array[along(axis, start, end, step)]
        source = self._fit(part.shape)
        if self.random.random() < 0.7:
            source = self.squash(source)
        part[...] = source.array
        value = pd_op.set_value_with_tensor(
            x.value, source.value, [start], [end], [step], axes=[axis]
        )
        # The old tensor is usually not read again, so that this happens in place.
        if self.random.random() < 0.8:
            self.nodes = [node for node in self.nodes if node is not x]
        return Node(value, array)

    def join(self, x):
        axis = x.array.ndim - 1
        parts = [x, self.squash(cut(x, axis, 0, 16))][:: self._pick([1, -1])]
        value = pd_op.concat([part.value for part in parts], axis)
        return Node(value, np.concatenate([part.array for part in parts], axis))

    def project(self, x):
        depth = x.array.shape[-1]
        matrix = self._weights((depth, self._pick([16, 40, 64, 200])), depth)
        bias = self._weights(matrix.shape[1:], 1)
        value = pd_op.add(pd_op.matmul(x.value, matrix), bias)
        return Node(value, x.array @ matrix + bias)

    def convolve(self, x):
        channels = x.array.shape[-1]
        if x.array.ndim < 4 or channels > 64:
            return self.project(x)
        stride = self._pick([1, 1, 2])
        padded = np.pad(x.array, [(0, 0), (1, 1), (1, 1), (0, 0)])
        windows = sliding_window_view(padded, (3, 3), (1, 2))[:, ::stride, ::stride]
        if self._pick([False, True]):
            groups, taps = channels, self._weights((channels, 1, 3, 3), 9)
            array = np.einsum("nyxcij,cij->nyxc", windows, taps[:, 0])
        else:
            groups, taps = 1, self._weights((32, channels, 3, 3), 9 * channels)
            array = np.tensordot(windows, taps, [(3, 4, 5), (1, 2, 3)])
        geometry = {"strides": [stride] * 2, "paddings": [1, 1], "groups": groups}
        return Node(pd_op.conv2d(x.value, taps, data_format="NHWC", **geometry), array)

    def centre(self, x):
        axis = self._axis(x)
        if x.array.shape[axis] == 1:
            return self.squash(x)
        value = pd_op.subtract(x.value, pd_op.mean(x.value, [axis], keepdim=True))
        return Node(value, x.array - x.array.mean(axis, keepdims=True))


KINDS = [name for name in vars(Steps) if not name.startswith("_")]
KINDS += ["update", "update", "shift", "project"]


def random_graph(seed):
    """Returns a module, its input, and its outputs in float64."""
    random = np.random.default_rng(seed)
    images = int(random.choice([1, 1, 2, 3]))
    extents = [(random.integers(1500, 3000), 64), (random.integers(90, 140), 37, 32)]
    shape = [images, *map(int, extents[random.integers(2)])]
    x = random.normal(size=shape).astype(np.float32)
    outputs = []

    def trace(argument):
        steps = Steps(random, Node(argument, x.astype(np.float64)))
        for kind in random.choice(KINDS, random.integers(3, 9)):
            recent = random.integers(len(steps.nodes), size=3).max()
            node = getattr(steps, kind)(steps.nodes[recent])
            steps.nodes.append(node)
        outputs.extend(node for node in steps.nodes[:-1] if random.random() < 0.4)
        outputs.append(steps.nodes[-1])
        return [node.value for node in outputs]

    if random.random() < 0.5:
        shape[:2] = None, None
    return build_module(trace, shape), x, [node.array for node in outputs]
