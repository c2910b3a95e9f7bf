"""Reads and evaluates the shapes that --pd-infer-symbolic-shapes attaches."""

import math
import re
from dataclasses import dataclass

from mlir import ir
from mlir.passmanager import PassManager


@dataclass(frozen=True)
class Shape:
    """A `#pd_op.shape`: its map's results, and the name of each symbol."""

    extents: str
    symbols: tuple[str, ...]

    @staticmethod
    def parse(attribute):
        pattern = r"#pd_op\.shape<.*? -> \((.*)\), \[(.*)\]>"
        extents, symbols = re.fullmatch(pattern, str(attribute)).groups()
        return Shape(extents, tuple(re.findall(r'"(.*?)"', symbols)))

    def __str__(self):
        named = re.sub(r"s(\d+)", lambda s: self.symbols[int(s[1])], self.extents)
        return f"[{named}]"

    def evaluate(self, inputs):
        """The extents, given arrays by name. An anonymous symbol is a NameError."""
        known = {name: _Input(array) for name, array in inputs.items()}
        known |= {"floor": math.floor, "broadcast": _broadcast}
        values = {f"s{i}": _compute(s, known) for i, s in enumerate(self.symbols)}
        return tuple(_compute(f"[{self.extents}]", values))


class _Input:
    """Gives `x[1]` and `x.value[1]` the meanings that they have in a symbol."""

    def __init__(self, array):
        self.array = array

    def __getitem__(self, axis):
        return self.array.shape[axis]

    @property
    def value(self):
        return self.array.ravel().tolist()


def _broadcast(*extents):
    return next((extent for extent in extents if extent != 1), 1)


def _compute(formula, variables):
    return eval(formula.replace("floordiv", "//").replace(" mod ", " % "), variables)


def run_passes(module, passes):
    pipeline = PassManager.parse(f"builtin.module({passes})", module.context)
    pipeline.run(module.operation)


class AnnotatedModel:
    """An imported model, with a symbolic shape on each op."""

    def __init__(self, module):
        run_passes(module, "func.func(pd-infer-symbolic-shapes)")
        self._module = module
        (self._function,) = module.body.operations
        self._ops = list(self._function.regions[0].blocks[0].operations)

    @property
    def shapes(self):
        """The shape of each result that something uses, constants aside."""
        used = (r for op in self._ops for r in op.results if any(True for _ in r.uses))
        return [shape for result in used if (shape := _attached_shape(result))]

    @property
    def output_shapes(self):
        return [self._shape_of(value) for value in self._ops[-1].operands]

    def predict(self, arrays):
        """The outputs' shapes for these inputs."""
        names = map(self._name_of, range(len(arrays)))
        inputs = dict(zip(names, arrays, strict=True))
        return [shape.evaluate(inputs) for shape in self.output_shapes]

    def _name_of(self, number):
        attributes = ir.ArrayAttr(self._function.attributes["arg_attrs"])[number]
        return ir.DictAttr(attributes)["pd_op.name"].value

    def _shape_of(self, value):
        kind = ir.RankedTensorType(value.type)
        if ir.BlockArgument.isinstance(value):
            name = self._name_of(ir.BlockArgument(value).arg_number)
            axes = range(kind.rank)
            extents = ", ".join(f"s{axis}" for axis in axes)
            return Shape(extents, tuple(f"{name}[{axis}]" for axis in axes))
        if value.owner.name == "tensor.cast":
            return self._shape_of(value.owner.operands[0])
        return _attached_shape(value) or Shape(", ".join(map(str, kind.shape)), ())


def _attached_shape(result):
    attributes = result.owner.attributes
    if "pd_op.shapes" not in attributes:
        return None
    shapes = ir.ArrayAttr(attributes["pd_op.shapes"])
    return Shape.parse(shapes[ir.OpResult(result).result_number])
