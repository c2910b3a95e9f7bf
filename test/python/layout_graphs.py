"""Seeded graphs of ops on images, in which any op can be written in either layout.

Channels, height and width are all equal, so no shape reveals a wrong permutation.
"""

import random
import re
from dataclasses import dataclass, field

import numpy as np

SIDE = 4
TO_NHWC = (0, 2, 3, 1)
TO_NCHW = (0, 3, 1, 2)
# The extents of an image, and of a mean over its pixels in each layout.
FULL = (2, SIDE, SIDE, SIDE)
PER_CHANNEL = {"NCHW": (2, SIDE, 1, 1), "NHWC": (2, 1, 1, SIDE)}
BYTES = {"f32": 4, "f64": 8}


def permutation_to(layout):
    return TO_NHWC if layout == "NHWC" else TO_NCHW


def tensor_type(shape, element):
    return f"tensor<{''.join(f'{extent}x' for extent in shape)}{element}>"


@dataclass(frozen=True)
class Node:
    """One step of a graph. `inputs` are the numbers of earlier nodes."""

    kind: str
    inputs: tuple[int, ...]
    layout: str
    element: str = "f32"
    axis: int = 0

    @property
    def is_fixed(self):
        return self.kind in ("input", "opaque")

    @property
    def size(self):
        return int(np.prod(FULL)) * BYTES[self.element]


@dataclass
class Graph:
    nodes: list[Node]
    # A node, and the layout in which the function returns it.
    outputs: list[tuple[int, str]]

    @property
    def inputs(self):
        return [node for node in self.nodes if node.kind == "input"]


def random_graph(seed, size, kinds):
    """Each node has a layout of its own, so the graph starts with many transposes."""
    rng = random.Random(seed)
    layouts = rng.choice([["NCHW"], ["NHWC"], ["NCHW", "NHWC"], ["NCHW", "NHWC"]])
    nodes = [Node("input", (), rng.choice(layouts)) for _ in range(2)]
    for _ in range(size):
        kind = rng.choice(kinds)
        first = max(rng.randrange(len(nodes)) for _ in range(2))
        element = nodes[first].element
        inputs = (first,)
        if kind in ("add", "concat"):
            alike = [i for i, node in enumerate(nodes) if node.element == element]
            inputs = (first, rng.choice(alike))
        elif kind == "cast":
            element = "f64" if element == "f32" else "f32"
        layout = rng.choice(layouts)
        nodes.append(Node(kind, inputs, layout, element, rng.randrange(1, 4)))
    used = {number for node in nodes for number in node.inputs}
    returned = [i for i in range(2, len(nodes)) if i not in used or rng.random() < 0.15]
    return Graph(nodes, [(number, rng.choice(layouts)) for number in returned])


@dataclass
class Writer:
    """Writes a graph as a `pd_op` function."""

    graph: Graph
    lines: list[str] = field(default_factory=list)
    types: dict[str, tuple] = field(default_factory=dict)
    shared: dict[str, str] = field(default_factory=dict)

    def write(self):
        values = []
        for node in self.graph.nodes:
            images = [self._image(values, i, node.layout) for i in node.inputs]
            values.append(getattr(self, f"_{node.kind}")(node, *images))
        results = [self._image(values, *output) for output in self.graph.outputs]
        arguments = [f"{v}: {self._types([v])}" for v in values if "arg" in v]
        return "\n  ".join(
            [
                f"func.func @graph({', '.join(arguments)})",
                f"-> ({self._types(results)}) {{",
                *self.lines,
                f"return {', '.join(results)} : {self._types(results)}\n}}",
            ]
        )

    def _types(self, values):
        return ", ".join(tensor_type(*self.types[value]) for value in values)

    def _emit(self, text, shape, element):
        value = f"%{len(self.lines)}"
        self.types[value] = shape, element
        self.lines.append(f"{value} = pd_op.{text} {self._types([value])}")
        return value

    def _op(self, name, operands, attributes="", shape=None, element=None):
        like = self.types[operands[0]]
        spelt = ", ".join(operands)
        if name == "concat":
            spelt = f"[{', '.join(operands[:-1])}], {operands[-1]}"
        text = f"{name} {spelt} {{{attributes}}} : ({self._types(operands)}) ->"
        return self._emit(text, shape or like[0], element or like[1])

    def _constant(self, array, element):
        """Equal constants are one op, which users in both layouts share."""
        key = f"constant dense<{array.tolist()}> :"
        if key + element not in self.shared:
            self.shared[key + element] = self._emit(key, array.shape, element)
        return self.shared[key + element]

    def _integers(self, *values):
        return self._constant(np.array(values), "i64")

    def _weights(self, node, *shape):
        numbers = np.random.default_rng(node.axis).uniform(-0.5, 0.5, shape)
        return self._constant(numbers.round(3), node.element)

    def _transpose(self, x, permutation):
        shape = tuple(self.types[x][0][axis] for axis in permutation)
        return self._op("transpose", [x], f"perm = {list(permutation)}", shape)

    def _image(self, values, number, layout):
        if self.graph.nodes[number].layout == layout:
            return values[number]
        return self._transpose(values[number], permutation_to(layout))

    def _input(self, node):
        value = f"%arg{len(self.types)}"
        self.types[value] = FULL, node.element
        return value

    def _tanh(self, node, x):
        return self._op("tanh", [x])

    def _cast(self, node, x):
        return self._op("cast", [x], f"dtype = {node.element}", element=node.element)

    def _add(self, node, x, y):
        return self._op("add", [x, y])

    def _softmax(self, node, x):
        return self._op("softmax", [x], f"axis = {node.axis - 4}")

    def _conv(self, node, x):
        filters = self._weights(node, SIDE, SIDE, 1, 3)
        attributes = f'paddings = [0, 1], data_format = "{node.layout}"'
        return self._op("conv2d", [x, filters], attributes)

    def _pool(self, node, x):
        """Paddle's policy prefers NHWC for a window of 3, and NCHW for one of 5."""
        margin = 1 + node.axis % 2
        window = self._integers(2 * margin + 1, 2 * margin + 1)
        attributes = f"paddings = [{margin}, {margin}], " + (
            f'pooling_type = "max", data_format = "{node.layout}"'
        )
        return self._op("pool2d", [x, window], attributes)

    def _opaque(self, node, x):
        """Has no layout rule."""
        square = self._weights(node, SIDE, SIDE)
        return self._op("matmul", [x, square])

    def _bias(self, node, x):
        target = (1, -1, 1, 1) if node.layout == "NCHW" else (1, 1, 1, -1)
        operands = [self._weights(node, SIDE), self._integers(*target)]
        shape = tuple(SIDE if extent < 0 else extent for extent in target)
        return self._op("add", [x, self._op("reshape", operands, shape=shape)])

    def _lower_rank(self, node, x):
        return self._op("multiply", [x, self._weights(node, *[SIDE] * node.axis)])

    def _prelu(self, node, x):
        attributes = f'mode = "channel", data_format = "{node.layout}"'
        return self._op("prelu", [x, self._weights(node, SIDE)], attributes)

    def _gate(self, node, x):
        axes = self._integers(*((2, 3) if node.layout == "NCHW" else (1, 2)))
        mean = self._op("mean", [x, axes], "keepdim = true", PER_CHANNEL[node.layout])
        return self._op("multiply", [x, mean])

    def _drop_axis(self, node, x):
        axes = self._integers(node.axis)
        rows = self._op("max", [x, axes], shape=FULL[:3])
        column = self._op("unsqueeze", [rows, self._integers(3)], shape=(*FULL[:3], 1))
        return self._op("subtract", [x, column])

    def _concat(self, node, x, y):
        wide = tuple(n * (2 if i == node.axis else 1) for i, n in enumerate(FULL))
        both = self._op("concat", [x, y, self._integers(node.axis)], shape=wide)
        bounds = [self._integers(1), self._integers(1 + SIDE)]
        return self._op("slice", [both, *bounds], f"axes = [{node.axis}]", FULL)

    def _shuffle(self, node, x):
        """A transpose that is no change of the node's layout, even if it looks so."""
        return self._transpose(x, [(0, 1, 3, 2), TO_NHWC, TO_NCHW][node.axis - 1])

    def _normalize(self, node, x):
        statistics = tensor_type((FULL[0] * SIDE,), node.element)
        name, operand = "instance_norm", self._weights(node, SIDE)
        attributes = f'epsilon = 0.1, data_format = "{node.layout}"'
        if node.axis == 1:
            statistics = tensor_type(FULL[:1], node.element)
            name, operand = "layer_norm", self._weights(node, SIDE**3)
            attributes = "epsilon = 0.1"
        value = f"%{len(self.lines)}"
        self.types[f"{value}#0"] = self.types[x]
        self.lines.append(
            f"{value}:3 = pd_op.{name} {x} scale {operand} {{{attributes}}}"
            f" : ({self._types([x, operand])})"
            f" -> ({self._types([x])}, {statistics}, {statistics})"
        )
        return f"{value}#0"


def transposed_bytes(text):
    """What the transposes of a function with static shapes move."""
    total = 0
    pattern = r"pd_op.transpose .*perm = \[(.*?)\].*\(tensor<([\dx]*)x(f\d\d)>\)"
    for permutation, extents, element in re.findall(pattern, text):
        shape = [int(extent) for extent in extents.split("x")]
        axes = [int(a) for a in permutation.split(",") if shape[int(a)] != 1]
        if axes != sorted(axes):
            total += int(np.prod(shape)) * BYTES[element]
    return total
