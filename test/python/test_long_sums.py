"""Sums of any length stay within 1e-5 of float64, where Paddle's drift."""

import numpy as np
import pytest

import pdop
from harness.building import build_module
from harness.comparison import assert_matches
from harness.trials import distinct_backends
from pdop.dialects import pd_op

LONG = 300_007
IMAGE = (1, 3, 600, 500)


def normalize(x, axes):
    centred = x - x.mean(axes, keepdims=True)
    return centred / np.sqrt(x.var(axes, keepdims=True) + 1e-5)


def average_pool(x, window, **attributes):
    return pd_op.pool2d(x, window, pooling_type="avg", **attributes)


def scatter_to_first(x):
    indices = np.zeros(LONG, np.int64)
    return pd_op.index_add(np.zeros((1, 3), np.float32), indices, x, axis=0)


def multiply_by_constant(depth):
    matrix = np.full((depth, 20), 0.3, np.float32)
    matrix[0] = np.arange(20)
    return lambda x: pd_op.matmul(x, matrix), lambda x: x @ matrix, (7, depth)


# The model, its reference, and the shape of each input.
SUMS = {
    "sum_of_rows": (lambda x: pd_op.sum(x, [0]), lambda x: x.sum(0), (LONG, 3)),
    "sum_along_rows": (lambda x: pd_op.sum(x, [1]), lambda x: x.sum(1), (2, 9 * LONG)),
    "mean_of_all": (lambda x: pd_op.mean(x, [0, 1]), np.mean, (3000, 1001)),
    "running_sum": (lambda x: pd_op.cumsum(x, 1), lambda x: x.cumsum(1), (2, LONG)),
    "scatter": (scatter_to_first, lambda x: x.sum(0, keepdims=True), (LONG, 3)),
    "norm": (
        lambda x: pd_op.p_norm(x, porder=2.0, axis=0),
        lambda x: np.linalg.norm(x, axis=0),
        (LONG, 3),
    ),
    "softmax": (
        lambda x: pd_op.softmax(x, axis=0),
        lambda x: np.exp(x) / np.exp(x).sum(0),
        (LONG, 3),
    ),
    "global_pool": (
        lambda x: average_pool(x, [1, 1], adaptive=True),
        lambda x: x.mean((2, 3), keepdims=True),
        IMAGE,
    ),
    "adaptive_pool": (
        lambda x: average_pool(x, [2, 2], adaptive=True),
        lambda x: x.reshape(1, 3, 2, 300, 2, 250).mean((3, 5)),
        IMAGE,
    ),
    "window_pool": (
        lambda x: average_pool(x, [200, 100], strides=[200, 100]),
        lambda x: x.reshape(1, 3, 3, 200, 5, 100).mean((3, 5)),
        IMAGE,
    ),
    "dot_product": (pd_op.matmul, np.matmul, (LONG,), (LONG,)),
    "matrix_product": (pd_op.matmul, np.matmul, (7, LONG), (LONG, 19)),
    "batched_product": (pd_op.matmul, np.matmul, (2, 130, 3001), (2, 3001, 140)),
    "dense_layer": multiply_by_constant(3072),
    "deep_dense_layer": multiply_by_constant(40_000),
    "convolution": (
        pd_op.conv2d,
        lambda x, w: np.einsum("nchw,kchw->nk", x, w)[..., None, None],
        (1, 700, 5, 5),
        (20, 700, 5, 5),
    ),
}


def compile_each(function, shapes, is_dynamic):
    if is_dynamic:
        shapes = [[None if n > 20 else n for n in shape] for shape in shapes]
    module = build_module(function, *shapes)
    return [pdop.compile(module, backend) for backend in distinct_backends(module)]


def assert_near_float64(model, reference, inputs):
    expected = reference(*(array.astype(np.float64) for array in inputs))
    assert_matches(model(*inputs)[:1], [np.asarray(expected, np.float32)], 1e-5)


@pytest.mark.parametrize("is_dynamic", [False, True], ids=["static", "dynamic"])
@pytest.mark.parametrize("name", SUMS)
def test_sums_do_not_drift(name, is_dynamic):
    function, reference, *shapes = SUMS[name]
    random = np.random.default_rng(0)
    for model in compile_each(function, shapes, is_dynamic):
        # Equal terms round the same way each time, which drifts the most.
        for draw in (
            lambda shape: np.full(shape, 0.7),
            lambda shape: np.full(shape, 1.1),
            random.random,
        ):
            inputs = [draw(shape).astype(np.float32) for shape in shapes]
            assert_near_float64(model, reference, inputs)


@pytest.mark.parametrize("offset", [0.7, 1000])
@pytest.mark.parametrize(
    ("function", "axes", "shape"),
    [
        (lambda x: pd_op.layer_norm(x, begin_norm_axis=1)[0], 1, (3, 96)),
        (lambda x: pd_op.layer_norm(x, begin_norm_axis=1)[0], 1, (3, LONG)),
        (lambda x: pd_op.instance_norm(x)[0], (2, 3), IMAGE),
        (lambda x: pd_op.group_norm(x, groups=1)[0], (1, 2, 3), IMAGE),
    ],
    ids=["short_layer", "long_layer", "instance", "group"],
)
def test_norms_are_accurate_far_from_zero(function, axes, shape, offset):
    x = np.random.default_rng(0).normal(offset, 0.1, shape).astype(np.float32)
    for model in compile_each(function, [shape], is_dynamic=True):
        assert_near_float64(model, lambda x: normalize(x, axes), [x])


@pytest.mark.parametrize("value", [np.inf, -np.inf, np.nan])
def test_a_long_sum_keeps_what_is_not_finite(value):
    function, reference, shape = SUMS["sum_of_rows"]
    x = np.ones(shape, np.float32)
    x[5, 1] = value
    for model in compile_each(function, [shape], is_dynamic=True):
        assert_near_float64(model, reference, [x])
