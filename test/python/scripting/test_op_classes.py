"""Building and inspecting ops through pdop.dialects.pd_op."""

import inspect
import itertools
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
from mlir import ir
from mlir.dialects import func

import pdop
from pdop.dialects import pd_op

CLASSES = [getattr(pd_op, name) for name in pd_op.__all__ if name.endswith("Op")]


@pytest.fixture
def inputs(parse):
    """Gives values of these types, and builds after them."""
    modules = []

    def make(*types):
        arguments = ", ".join(f"%a{i}: {t}" for i, t in enumerate(types))
        modules.append(parse(f"func.func @model({arguments}) {{ return }}"))
        block = modules[-1].body.operations[0].entry_block
        points.append(ir.InsertionPoint(block.operations[0]).__enter__())
        return list(block.arguments)

    points = []
    yield make
    for point in reversed(points):
        point.__exit__(None, None, None)


def arguments_of(op):
    names = list(inspect.signature(type(op)).parameters)[:-2]
    values = {name: getattr(op, name) for name in names}
    if isinstance(op, pd_op.CreateArrayOp):
        values[names[0]] = op.result.type
    lists = ir.OpOperandList, ir.OpResultList
    return {k: list(v) if isinstance(v, lists) else v for k, v in values.items()}


def test_every_class_rebuilds_an_op_that_was_parsed(samples):
    assert {type(op) for op in samples} == set(CLASSES)
    for op in samples:
        if op.regions or isinstance(op, pd_op.YieldOp):
            continue
        copy = type(op)(**arguments_of(op), ip=ir.InsertionPoint(op))
        assert arguments_of(copy) == arguments_of(op)
        assert len(copy.results) == len(op.results)
        for new, old in zip(copy.results, op.results, strict=True):
            assert new.type.element_type == old.type.element_type
            assert new.type.rank == old.type.rank


def test_every_op_survives_wrong_operands(samples, inputs):
    wrong = inputs("f32", "tensor<*xf32>", "tensor<i1>", "tensor<1x2x3x4x5x6xi64>")
    refused = 0
    for op in samples:
        if op.regions or not op.operands or isinstance(op, pd_op.YieldOp):
            continue
        arguments = arguments_of(op)
        for value in wrong:
            changed = {
                name: value
                if isinstance(old, ir.Value)
                else ([value] * len(old) if isinstance(old, list) else old)
                for name, old in arguments.items()
            }
            try:
                assert type(op)(**changed).verify()
                assert value in wrong[2:]
            except pdop.Error:
                refused += 1
    assert refused > 3 * len(CLASSES)


def test_loaded_ops_have_their_classes_without_an_import(root):
    script = (
        "import pdop, sys; assert 'pdop.dialects.pd_op' not in sys.modules\n"
        "module = pdop.load(sys.argv[1])\n"
        "print({type(op).__name__ for op in module.body.operations[0].entry_block})"
    )
    command = [sys.executable, "-c", script, root / "examples/digits/model"]
    assert "Conv2dOp" in subprocess.check_output(command, text=True, timeout=60)


def test_loaded_ops_name_their_operands_and_attributes(digits):
    assert type(digits) is ir.Module
    conv = next(pdop.walk(digits, pd_op.Conv2dOp))
    assert pdop.producer(conv.filter, pd_op.ParameterOp).name.value == "conv2d_0.w_0"
    assert pdop.producer(conv.filter, pd_op.ReluOp) is None
    assert pdop.producer(conv.input) is None
    assert [item.value for item in conv.paddings] == [1, 1]
    assert conv.groups.value == 1
    assert [type(user) for user in pdop.users(conv.out)] == [pd_op.BatchNormOp]


def test_types_are_inferred_from_python_values(inputs):
    (x,) = inputs("tensor<?x3x8x8xf32>")
    y = pd_op.conv2d(x, np.ones((6, 3, 3, 3), "f"), strides=(2, 2), paddings=[1, 1])
    assert str(y.type) == "tensor<?x6x4x4xf32>"
    assert pdop.producer(y).data_format.value == "NCHW"
    assert str(pd_op.reshape(y, [0, -1]).type).startswith("tensor<?x")
    assert str(pd_op.sum(y, [2, 3]).type) == "tensor<?x6xf32>"
    assert [v.type.shape[1] for v in pd_op.split(y, [2, 4], 1)] == [2, 4]
    assert str(pd_op.concat([y, y], 1).type) == "tensor<?x12x4x4xf32>"
    assert pd_op.concat(pd_op.SplitOp(y, [2, 4], 1).out, 1).type == y.type
    assert str(pd_op.greater_than(y, 0).type) == "tensor<?x6x4x4xi1>"
    assert str(pd_op.nearest_interp(y, scale=[2, 2]).type) == "tensor<?x6x8x8xf32>"
    assert str(pd_op.full([2], 1, "int32").type) == "tensor<2xi32>"


@pytest.mark.parametrize(
    "dtype",
    ["bf16", "bfloat16", ml_dtypes.bfloat16, np.dtype(ml_dtypes.bfloat16)],
    ids=repr,
)
def test_dtypes_have_several_spellings(inputs, dtype):
    half = pd_op.cast(*inputs("tensor<2xf32>"), dtype)
    assert str(pd_op.multiply(half, 0.5).type) == "tensor<2xbf16>"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda x: pd_op.matmul(x, np.ones((5, 2), "f")), "pd_op.matmul"),
        (lambda x: pd_op.add(x, np.ones(4)), "pd_op.add"),
        (lambda x: pd_op.relu("x"), "operand 'x' of pd_op.relu"),
        (lambda x: pd_op.relu(None), "operand 'x' of pd_op.relu"),
        (lambda x: pd_op.relu([x]), "must be one value"),
        (lambda x: pd_op.relu(np.ones(2, np.complex64)), "complex64"),
        (lambda x: pd_op.concat(x, 0), "must be a list"),
        (lambda x: pd_op.concat([], 0), "pd_op.concat"),
        (lambda x: pd_op.softmax(x, axis=2), "axis"),
        (lambda x: pd_op.softmax(x, axis="1"), "must be a 64-bit integer"),
        (lambda x: pd_op.softmax(x, axis=2**70), "must be a 64-bit integer"),
        (lambda x: pd_op.softmax(x, axis=ir.UnitAttr.get()), "must be a 64-bit"),
        (lambda x: pd_op.transpose(x, [0, 0]), "pd_op.transpose"),
        (lambda x: pd_op.transpose(x, None), "perm"),
        (lambda x: pd_op.cast(x, "nonsense"), "must be a dtype"),
        (lambda x: pd_op.constant(None), "value"),
        (lambda x: pd_op.full([-2], 0, "f32"), "pd_op.full"),
        (lambda x: pd_op.relu(x, ip=False), "needs an insertion point"),
        (lambda x: pd_op.relu(x, ip=ir.InsertionPoint(x.owner)), "terminator"),
    ],
    ids=itertools.count(),
)
def test_a_wrong_op_raises_and_leaves_nothing(inputs, build, message):
    (x,) = inputs("tensor<3x4xf32>")
    with pytest.raises(pdop.Error, match=message):
        build(x)
    assert len(x.owner.operations) == 1
    assert not list(x.uses)


def test_an_operand_from_another_function_raises(inputs):
    (foreign,), (x,) = inputs("tensor<2xf32>"), inputs("tensor<2xf32>")
    with pytest.raises(pdop.Error, match="operand #1 does not dominate"):
        pd_op.add(x, foreign)


def test_attributes_take_python_values(digits):
    conv = next(pdop.walk(digits, pd_op.Conv2dOp))
    conv.paddings = [1, 1, 1, 1]
    assert "paddings = [1, 1, 1, 1]" in pdop.dump(conv)
    for value in None, 3, "same":
        with pytest.raises(pdop.Error, match="must be a list of integers"):
            conv.paddings = value
    with pytest.raises(pdop.Error, match=r"is used by pd_op\.batch_norm"):
        conv.erase()


def test_a_model_with_control_flow_is_built_from_nothing(context):
    def model(x):
        loop = pd_op.WhileOp([x.type], pd_op.less_than(x, 100), [x])
        with ir.InsertionPoint(loop.region.blocks[0]):
            (carried,) = loop.region.blocks[0].arguments
            branch = pd_op.IfOp([x.type], pd_op.less_than(carried, 10))
            for region, factor in (branch.then_region, 3), (branch.else_region, 2):
                with ir.InsertionPoint(region.blocks[0]):
                    pd_op.yield_([pd_op.multiply(carried, factor)])
            pd_op.yield_([pd_op.less_than(branch, 100), branch])
        return loop.outs[0]

    with context, ir.Location.unknown():
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            func.FuncOp.from_py_func(ir.Type.parse("tensor<f32>"))(model)
    compiled = pdop.compile(module)
    results = itertools.chain(*(compiled(np.float32(x)) for x in (1, 60)))
    assert list(results) == [108, 120]
