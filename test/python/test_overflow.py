"""Sizes and indices that are absurd give an error or a result, and never a crash."""

import contextlib

import numpy as np
import pytest
from mlir import ir

import pdop
from harness.cases import all_cases
from harness.comparison import assert_reproduces

MOST = 2**63 - 1


def compile_op(op, count, result, attributes=""):
    """A model of one op, on a dynamic tensor and a list of `count` integers."""
    rank = 5 if op == "pad3d" else 1
    types = f"tensor<{'?x' * rank}f32>", f"tensor<{count}xi64>"
    text = f"""
    func.func @model(%x: {types[0]}, %list: {types[1]}) -> tensor<f32> {{
      %0 = pd_op.{op} %x, %list {attributes}
          : ({", ".join(types)}) -> tensor<{"?x" * result}f32>
      %axes = pd_op.constant dense<> : tensor<0xi64>
      %1 = pd_op.sum %0, %axes
          : (tensor<{"?x" * result}f32>, tensor<0xi64>) -> tensor<f32>
      return %1 : tensor<f32>
    }}"""
    return pdop.compile(ir.Module.parse(text, ir.Context()))


# Each bad list gives a plausible size if the arithmetic wraps.
@pytest.mark.parametrize(
    ("op", "shape", "good", "total", "bad", "problem"),
    [
        ("reshape", [4], [2, 2], 4, [2**62 + 1, 4], "would have too many elements"),
        ("tile", [4], [2], 8, [2**62 + 1], "would have too many elements"),
        ("expand", [1], [2, 3], 6, [2**32, 2**32], "would have too many elements"),
        (
            "pad3d",
            [1, 1, 1, 1, 4],
            [1, 1, 0, 0, 0, 0],
            4,
            [MOST, MOST, 0, 0, 0, 0],
            r"has an entry of 'paddings' beyond 2\^56",
        ),
    ],
)
def test_sizes_from_data_do_not_wrap(op, shape, good, total, bad, problem):
    model = compile_op(op, len(good), max(len(shape), len(good) * (op != "pad3d")))
    x = np.ones(shape, np.float32)
    with pytest.raises(pdop.Error, match=f"'{op}' op {problem}"):
        model(x, np.array(bad))
    assert model(x, np.array(good)) == [total]


def compile_body(argument, body, result):
    body += f" return %y : {result}"
    text = f"func.func @model(%x: {argument}) -> {result} {{ {body} }}"
    return pdop.compile(ir.Module.parse(text, ir.Context()), memory_limit=2**30)


def test_a_huge_constant_result_is_refused():
    huge = f"tensor<{2**20}x{2**20}xf32>"
    body = f"""
    %0 = pd_op.full {{shape = [{2**20}, {2**20}], value = 2.0, dtype = f32}} : {huge}
    %y = pd_op.multiply %0, %0 : ({huge}, {huge}) -> {huge}"""
    with pytest.raises(pdop.Error, match="repeat one value are over the limit"):
        compile_body("tensor<f32>", body, huge)


def test_a_bias_is_not_spelled_out_for_too_many_channels():
    x, wide = "tensor<1x1xf32>", f"tensor<1x{2**36}xf32>"
    body = f"""
    %w = pd_op.constant dense<3.0> : {wide}
    %b = pd_op.constant dense<1.0> : {x}
    %0 = pd_op.matmul %x, %w : ({x}, {wide}) -> {wide}
    %y = pd_op.add %0, %b : ({wide}, {x}) -> {wide}"""
    with pytest.raises(pdop.Error, match="out of memory"):
        compile_body(x, body, wide)(np.ones((1, 1), np.float32))


def test_huge_filters_are_not_merged():
    x, middle = "tensor<?x1x1x1xf32>", f"tensor<?x{2**36}x1x1xf32>"
    tall, wide = f"tensor<{2**36}x1x1x1xf32>", f"tensor<1x{2**36}x1x1xf32>"
    body = f"""
    %up = pd_op.constant dense<3.0> : {tall}
    %down = pd_op.constant dense<3.0> : {wide}
    %0 = pd_op.conv2d %x, %up : ({x}, {tall}) -> {middle}
    %y = pd_op.conv2d %0, %down : ({middle}, {wide}) -> {x}"""
    (y,) = compile_body(x, body, x)(np.ones((0, 1, 1, 1), np.float32))
    assert y.shape == (0, 1, 1, 1)


# These ops read places from floats.
SAMPLERS = ("grid_sample", "roi_", "deform", "_interp", "nms", "box", "arange")


def takes_places(case):
    # A loop whose count is data runs for as long as it is told to.
    if case.always_raises or case.xfail or "control_flow" in case.source.name:
        return False
    if "static" not in case.modes or "while" in case.ops:
        return False
    inputs = [tensor for tensor in case.tensors if not tensor.is_weight]
    return any(str(tensor.dtype) in ("int32", "int64") for tensor in inputs) or any(
        word in op for word in SAMPLERS for op in case.ops
    )


def extremes(dtype):
    if dtype.kind == "i":
        limits = np.iinfo(dtype)
        return [limits.min, limits.max, limits.max // 2 + 2, limits.max >> 24, -100, 0]
    return [np.nan, np.inf, -np.inf, 1e30, -3e9] if dtype == np.float32 else []


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "case", list(filter(takes_places, all_cases())), ids=lambda case: case.name
)
def test_extreme_data_harms_nothing(references, case):
    reference = references.of_case(
        case, "dynamic" if "dynamic" in case.modes else "static"
    )
    model = pdop.compile(reference.directory, memory_limit=2**26)
    good = reference.runs[0].inputs

    def feed_extremes():
        for position, array in enumerate(good):
            for value in extremes(array.dtype) if array.size else []:
                for place in (0, -1, slice(None)):
                    inputs = [array.copy() for array in good]
                    inputs[position].flat[place] = value
                    with contextlib.suppress(pdop.Error):
                        model(*inputs)

    assert_reproduces(model, reference.runs, case.tolerance, feed_extremes)
