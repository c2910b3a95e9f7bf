"""Facts about the inputs' dimensions, stated from Python."""

import re

import numpy as np
import pytest
from mlir import ir
from numpy.testing import assert_array_equal

import pdop
from pdop import Dim

ADD = """
!t = tensor<?x?x3xf32>
func.func @model(%x: !t {pd_op.name = "x"}, %y: !t {pd_op.name = "y"}) -> !t {
  %0 = pd_op.add %x, %y : (!t, !t) -> !t
  return %0 : !t
}
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("dims") / "add.mlir"
    path.write_text(ADD)
    return path


def ones(*extents):
    return np.ones((*extents, 3), np.float32)


def test_facts_are_checked_by_each_call(path):
    width = Dim("W", min=4, max=12, multiple_of=2)
    model = pdop.compile(path, dims={"x": ["N", width, 3], "y": ["N", None, None]})
    for x, y, message in [
        (ones(2, 2), ones(2, 2), "'x' breaks .* dimension 1: W must be at least 4"),
        (ones(2, 14), ones(2, 14), "12 must be at least W"),
        (ones(2, 5), ones(2, 5), "W must be a multiple of 2"),
        (ones(2, 4), ones(1, 4), r"'y' breaks .* dimension 0: y\[0\] must equal N"),
    ]:
        with pytest.raises(pdop.Error, match=message):
            model(x, y)
    assert_array_equal(model(ones(2, 12), ones(2, 1))[0], 2 * ones(2, 12))


def test_fixed_extents_reach_the_signature(path):
    model = pdop.compile(path, dims={"x": [np.int64(2), None, 3]})
    assert [spec.shape for spec in model.inputs] == [(2, None, 3), (None, None, 3)]
    assert model.outputs[0].shape == (2, None, 3)
    assert_array_equal(model(ones(2, 5), ones(1, 5))[0], 2 * ones(2, 5))
    with pytest.raises(pdop.Error, match="axis 0 must be 2"):
        model(ones(1, 5), ones(1, 5))


def test_load_states_facts_in_the_ir(path):
    module = pdop.load(path, dims={"y": [7, Dim("W", max=9), None]})
    assert "%arg1: tensor<7x?x3xf32>" in str(module)
    assert '#pd_op.dim<name = "W", max = 9>' in str(module)
    with pytest.raises(pdop.Error, match="9 must be at least W"):
        pdop.compile(module)(ones(7, 10), ones(7, 10))


def test_a_module_is_not_changed():
    text = (
        "func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }"
    )
    module = ir.Module.parse(text, ir.Context())
    before = str(module)
    model = pdop.compile(module, dims={"input_0": [2]})
    assert model.outputs[0].shape == (2,)
    assert_array_equal(model(np.float32([1, 2]))[0], [1, 2])
    assert str(module) == before


@pytest.mark.parametrize("function", [pdop.load, pdop.compile])
@pytest.mark.parametrize(
    ("dims", "message"),
    [
        (["N"], "dims must map input names to lists"),
        ({"z": []}, "dims names 'z', which is not among the inputs (x, y)"),
        ({"x": "NW3"}, "dims of input 'x': expected a list, not 'NW3'"),
        ({"x": ["N"]}, "input 'x' has shape [?, ?, 3], so it needs 3 dims, not 1"),
        ({"x": [-1, 1, 3]}, "a fixed extent must be an integer from 0"),
        ({"x": [1.5, 1, 3]}, "a fixed extent must be an integer from 0"),
        ({"x": ["a b", 1, 3]}, "name must be an identifier, not 'a b'"),
        ({"x": [1, 1, 4]}, "input 'x' breaks a fact stated about dimension 2"),
        ({"x": [2, 1, 3], "y": [5, 1, 3]}, "'pd_op.add' op cannot broadcast"),
    ],
)
def test_bad_dims(function, dims, message, path):
    with pytest.raises(pdop.Error, match=re.escape(message)):
        function(path, dims=dims)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"min": -1}, "min must be an integer from 0"),
        ({"min": 3, "max": 2}, "max must be an integer from 3"),
        ({"max": 2**31}, "max must be an integer from 0 to 2147483647"),
        ({"multiple_of": 0}, "multiple_of must be an integer from 1"),
        ({"min": 1, "max": 31, "multiple_of": 32}, "no multiple of 32 is between"),
    ],
)
def test_bad_facts(facts, message):
    with pytest.raises(pdop.Error, match=message):
        Dim("N", **facts)
