"""An op's interfaces, and symbolic shapes."""

import numpy as np
import pytest

import pdop
from pdop.dialects import pd_op


def first(module, kind):
    return next(pdop.walk(module, kind))


def test_decomposition_is_a_module_that_computes_the_op(digits):
    before = str(digits)
    module = pdop.decomposition(first(digits, pd_op.SoftmaxOp))
    assert "softmax" not in str(module) and str(digits) == before
    x = np.linspace(-1, 1, 20, dtype="f").reshape(2, 10)
    expected = np.exp(x) / np.exp(x).sum(-1, keepdims=True)
    np.testing.assert_allclose(pdop.compile(module)(x)[0], expected, 1e-5)
    assert pdop.decomposition(first(digits, pd_op.Conv2dOp)) is None


def test_shape_rule(digits):
    rule = pdop.shape_rule(first(digits, pd_op.Pool2dOp))
    (n, c, h, w), _ = rule.operands
    assert str(rule.results) == f"[({n}, {c}, max(1, {h // 2}), max(1, {w // 2}))]"
    assert "has an input of no width" in rule.constraints[-1]
    assert pdop.shape_rule(first(digits, "func.return")) is None


def test_layout_rule(digits):
    conv = first(digits, pd_op.Conv2dOp)
    expected = pdop.LayoutRule("NCHW", "NHWC", True, [conv.input], [conv.out])
    assert pdop.layout_rule(conv) == expected
    assert pdop.layout_rule(first(digits, pd_op.ReluOp)).current is None
    assert not pdop.layout_rule(first(digits, pd_op.SoftmaxOp)).can_change
    assert pdop.layout_rule(first(digits, pd_op.MatmulOp)) is None


def test_every_op_answers(samples):
    composites = 0
    for op in samples:
        pdop.layout_rule(op, "paddle")
        if rule := pdop.shape_rule(op):
            assert list(map(len, rule.results)) == [r.type.rank for r in op.results]
        if module := pdop.decomposition(op):
            composites += module.operation.verify()
    assert composites > 100


def test_shapes_are_expressions_of_the_inputs(root):
    dims = {"x": ["N", 1, pdop.Dim("H", multiple_of=4), "W"]}
    module = pdop.load(root / "examples/digits/model", dims=dims)
    shapes = pdop.Shapes(module)
    conv = first(module, pd_op.DepthwiseConv2dOp)
    n, c, h, w = shapes[conv]
    assert str((n, c, h, w)) == "(N, 32, H floordiv 4, max(1, W floordiv 4))"
    assert (n + 1) * 2 - n - n == 2 and len({n * w, w * n}) == 1
    assert any("H must be a multiple of 4" in text for text in shapes.constraints)
    with pytest.raises(pdop.Error, match="overflows"):
        n * 2**62 * 4

    inputs = {"x": (5, 1, 36, 27)}
    assert shapes.evaluate(conv.out, inputs) == (5, 32, 9, 6)
    assert shapes.evaluate(n * h * w, inputs) == 270
    for wrong, message in [
        ({"x": (5, 1, 38, 27)}, "H must be a multiple of 4"),
        ({"x": (5, 1, 36, 0)}, "no width"),
        ({"x": (5, 3, 36, 27)}, r"must have shape \[\?, 1, \?, \?\]"),
        ({"x": (-1, 1, 36, 27)}, "must have shape"),
        ({"x": (2**62, 1, 36, 27)}, "overflows"),
        ({"x": np.zeros((2, 2))}, "must be integers"),
        ({"y": (1,)}, "no input 'y'"),
        ({}, "'x' is missing"),
    ]:
        with pytest.raises(pdop.Error, match=message):
            shapes.evaluate(n * h * w, wrong)


def test_an_extent_from_data_has_no_value(parse):
    module = parse("""
      func.func @f(%x: tensor<?x3xf32>) -> tensor<?x2xi64> {
        %0 = pd_op.nonzero %x : (tensor<?x3xf32>) -> tensor<?x2xi64>
        return %0 : tensor<?x2xi64>
      }""")
    shapes = pdop.Shapes(module)
    nonzero = first(module, pd_op.NonzeroOp)
    assert shapes.evaluate(nonzero, {"arg0": (4, 3)}) == (None, 2)


def test_a_value_made_after_the_analysis_raises(chain):
    shapes = pdop.Shapes(chain)
    pdop.run_passes(chain, "cse")
    with pytest.raises(pdop.Error, match="not a tensor that the analysis has seen"):
        shapes[first(chain, pd_op.ReluOp)]


def test_a_misspelt_op_name_is_an_error(digits):
    assert list(pdop.walk(digits, "pd_op.relu"))
    assert not list(pdop.walk(digits, "pd_op.tanh", "linalg.generic"))
    for name in ("pd_op.rellu", "pdop.relu"):
        with pytest.raises(pdop.Error, match=f"there is no op called '{name}'"):
            pdop.walk(digits, name)
        with pytest.raises(pdop.Error, match="there is no op"):
            pdop.pattern(name)
