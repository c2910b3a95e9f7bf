"""Least ranks and oneDNN's binary primitive, against NumPy."""

import itertools
import random

import ml_dtypes
import numpy as np
import pytest
from mlir import ir
from mlir.passmanager import PassManager

import pdop

ELEMENT_TYPES = {"float32": "f32", "bfloat16": "bf16", "float16": "f16", "bool": "i1"}
ARITHMETIC = ("add", "subtract", "multiply", "divide")


class Program:
    """Independent ops in one function, so that one compilation serves them all."""

    def __init__(self, dynamic=False):
        self.dynamic = dynamic
        self.arguments, self.lines, self.results = [], [], []
        self.inputs, self.expected = [], []

    def type_of(self, array):
        extents = ["?" if self.dynamic and n != 1 else str(n) for n in array.shape]
        return f"tensor<{'x'.join([*extents, ELEMENT_TYPES[array.dtype.name]])}>"

    def add_input(self, array):
        name = f"%x{len(self.inputs)}"
        # Equal extents share a name, which tells that they do not broadcast.
        dims = ", ".join(f'#pd_op.dim<name = "n{n}">' for n in array.shape)
        facts = f" {{pd_op.dims = [{dims}]}}" if self.dynamic else ""
        self.arguments.append(f"{name}: {self.type_of(array)}{facts}")
        self.inputs.append(array)
        return name, self.type_of(array)

    def add_op(self, op, operands, expected, attributes=""):
        names, types = zip(*operands, strict=True)
        result = f"%y{len(self.results)}", self.type_of(np.asarray(expected))
        self.lines.append(
            f"{result[0]} = pd_op.{op} {', '.join(names)} {attributes}"
            f" : ({', '.join(types)}) -> {result[1]}"
        )
        self.results.append(result)
        self.expected.append(np.asarray(expected))

    def parse(self):
        names, types = (", ".join(part) for part in zip(*self.results, strict=True))
        header = f"func.func @forward({', '.join(self.arguments)}) -> ({types}) {{"
        text = "\n".join([header, *self.lines, f"return {names} : {types}", "}"])
        return ir.Module.parse(text, ir.Context())

    def check(self, model):
        for line, out, expected in zip(
            self.lines, model(*self.inputs), self.expected, strict=True
        ):
            assert out.dtype == expected.dtype, line
            assert np.array_equal(out, expected), line


def draw(shape, dtype=np.float32):
    values = np.random.default_rng(shape).uniform(0.5, 2, shape)
    return np.asarray(values > 1.25 if dtype is bool else values, dtype)


def draw_shape(rng):
    return [rng.choice((1, 2, 2, 3, 3)) for _ in range(rng.randint(1, 6))]


def draw_operand_shape(rng, shape):
    kept = shape[rng.choice((0, 0, rng.randint(0, len(shape)))) :]
    return [rng.choice((1, n, n)) for n in kept]


def simplify(module, ops):
    """Runs the pass, and returns those of `ops` that remain."""
    pipeline = "builtin.module(func.func(pd-simplify-dims))"
    PassManager.parse(pipeline, module.context).run(module.operation)
    body = module.body.operations[0].regions[0].blocks[0]
    return [op for op in body if op.operation.name.removeprefix("pd_op.") in ops]


def shape_of(value):
    return ir.RankedTensorType(value.type).shape


@pytest.mark.parametrize("dynamic", [False, True])
def test_broadcasts_reach_their_least_rank(dynamic):
    rng = random.Random(dynamic)
    program = Program(dynamic)
    for _ in range(15):
        shape = draw_shape(rng)
        x, y = (draw(draw_operand_shape(rng, shape)) for _ in range(2))
        mask = draw(draw_operand_shape(rng, shape), bool)
        operands = [program.add_input(array) for array in (mask, x, y)]
        program.add_op("where", operands, np.where(mask, x, y))
        program.add_op("subtract", operands[1:], x - y)

    module = program.parse()
    ops = simplify(module, ("where", "subtract"))
    assert len(ops) == len(program.lines)
    for op in ops:
        result = shape_of(op.result)
        shapes = [([1] * len(result) + shape_of(x))[::-1] for x in op.operands]
        roles = [[shape[i] == 1 for shape in shapes] for i in range(len(result))]
        assert 1 not in result, op
        assert all(a != b for a, b in itertools.pairwise(roles)), op
    program.check(pdop.compile(module, "linalg"))
    program.check(pdop.compile(program.parse(), "linalg"))


@pytest.mark.parametrize("dynamic", [False, True])
def test_transposes_reach_their_least_rank(dynamic):
    rng = random.Random(dynamic)
    program = Program(dynamic)
    for _ in range(25):
        x = draw(draw_shape(rng))
        order = rng.sample(range(x.ndim), x.ndim)
        operand = program.add_input(x)
        program.add_op(
            "transpose", [operand], x.transpose(order), f"{{perm = {order}}}"
        )

    module = program.parse()
    ops = simplify(module, ("transpose",))
    assert ops
    for op in ops:
        order = [ir.IntegerAttr(axis).value for axis in op.attributes["perm"]]
        assert 1 not in shape_of(op.result), op
        assert all(a + 1 != b for a, b in itertools.pairwise(order)), op
    program.check(pdop.compile(module, "linalg"))
    program.check(pdop.compile(program.parse(), "linalg"))


def test_simplified_op_still_checks_each_dimension():
    text = """
    func.func @forward(%x: tensor<?x?xf32>, %y: tensor<4x6xf32>) -> tensor<4x6xf32> {
      %0 = pd_op.add_n %y, %x : (tensor<4x6xf32>, tensor<?x?xf32>) -> tensor<4x6xf32>
      return %0 : tensor<4x6xf32>
    }"""
    module = ir.Module.parse(text, ir.Context())
    (op,) = simplify(module, ("add_n",))
    assert shape_of(op.result) == [24]
    with pytest.raises(pdop.Error, match="same shape"):
        pdop.compile(module)(draw((6, 4)), draw((4, 6)))


@pytest.mark.parametrize("backend", ["linalg", "onednn"])
@pytest.mark.parametrize("dynamic", [False, True])
def test_axis_places_the_shorter_operand(backend, dynamic):
    program = Program(dynamic)
    x, y = draw((3, 3, 3, 3)), draw((3, 3))
    long, short = program.add_input(x), program.add_input(y)
    for axis, trailing in ((0, 2), (1, 1), (2, 0), (-2, 1)):
        placed = y.reshape(y.shape + (1,) * trailing)
        attribute = f"{{axis = {axis}}}"
        program.add_op("subtract", [long, short], x - placed, attribute)
        program.add_op("divide", [short, long], placed / x, attribute)
    program.check(pdop.compile(program.parse(), backend))


def check_runs_vector_primitives(program, model):
    program.check(model)
    used = [kernel.implementation for kernel in model.profile(*program.inputs)]
    primitives = [name for name in used if name != "generated"]
    assert len(primitives) == len(program.lines)
    assert not [name for name in primitives if "ref" in name]


@pytest.mark.parametrize("rank", range(6))
def test_every_broadcast_runs_the_binary_primitive(rank):
    """Along each dimension, either operand or neither may be the one to repeat."""
    extents = (2, 3, 2, 5, 9)[5 - rank :]
    program = Program()
    operands = {}
    for shape in itertools.product(*((1, n) for n in extents)):
        array = draw(shape)
        operands[shape] = array, program.add_input(array)
    pairs = [
        (x, y)
        for x, y in itertools.product(operands, repeat=2)
        if np.broadcast_shapes(x, y) == extents
    ]
    assert len(pairs) == 3**rank
    for (x, y), op in zip(pairs, itertools.cycle(ARITHMETIC)):
        arrays, values = zip(operands[x], operands[y], strict=True)
        program.add_op(op, values, getattr(np, op)(*arrays))
    check_runs_vector_primitives(program, pdop.compile(program.parse(), "onednn"))


def test_dynamic_extents_of_1_avoid_reference_code():
    program = Program(dynamic=True)
    shapes = list(itertools.product((1, 2), (1, 3), (1, 19)))
    operands = [program.add_input(draw(shape)) for shape in shapes]
    for operand in operands:
        program.add_op("subtract", [operands[-1], operand], program.inputs[-1])
    model = pdop.compile(program.parse(), "onednn")

    for actual in shapes:
        program.inputs = [draw(tuple(map(min, shape, actual))) for shape in shapes]
        program.expected = [program.inputs[-1] - y for y in program.inputs]
        check_runs_vector_primitives(program, model)


@pytest.mark.parametrize("dtype", [ml_dtypes.bfloat16, np.float16])
def test_half_precision_is_computed_in_float32(dtype):
    program = Program()
    x, y = draw((3, 1, 19), dtype), draw((5, 1), dtype)
    operands = [program.add_input(x), program.add_input(y)]
    for op in ARITHMETIC:
        exact = getattr(np, op)(x.astype(np.float32), y.astype(np.float32))
        program.add_op(op, operands, exact.astype(dtype))
    check_runs_vector_primitives(program, pdop.compile(program.parse(), "onednn"))
