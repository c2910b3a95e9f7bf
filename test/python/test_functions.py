"""Each approximated function, element by element over all of float32."""

import math

import numpy as np
import pytest

import pdop
from harness.building import build_module
from pdop.dialects import pd_op

erf, erfc = np.vectorize(math.erf), np.vectorize(math.erfc)
LEAST = float(np.finfo(np.float32).smallest_normal)
TOLERANCE = 4e-6


def sigmoid(x):
    return np.exp(-np.logaddexp(0, -x))


def softplus(x):
    return np.logaddexp(0, x)


def gelu_tanh(x):
    return x * sigmoid(math.sqrt(8 / math.pi) * (x + 0.044715 * x**3))


def relative(x):
    return 0


# Each function, its reference, and the magnitude below which its error is absolute.
# That is so only where Paddle's own formula cancels or overflows.
FUNCTIONS = {
    "exp": (pd_op.exp, np.exp, relative),
    "expm1": (pd_op.expm1, np.expm1, relative),
    "log": (pd_op.log, np.log, relative),
    "log1p": (pd_op.log1p, np.log1p, relative),
    "erf": (pd_op.erf, erf, relative),
    "tanh": (pd_op.tanh, np.tanh, relative),
    "sigmoid": (pd_op.sigmoid, sigmoid, relative),
    "silu": (pd_op.silu, lambda x: x * sigmoid(x), lambda x: 1e-30),
    "softplus": (pd_op.softplus, softplus, relative),
    "logsigmoid": (pd_op.logsigmoid, lambda x: -softplus(-x), relative),
    "mish": (pd_op.mish, lambda x: x * np.tanh(softplus(x)), lambda x: 1e-30),
    "hardswish": (pd_op.hardswish, lambda x: x * np.clip(x + 3, 0, 6) / 6, relative),
    "gelu": (
        pd_op.gelu,
        lambda x: x * erfc(-x / math.sqrt(2)) / 2,
        lambda x: np.minimum(np.abs(x) / 2, 1),
    ),
    "gelu_tanh": (
        lambda x: pd_op.gelu(x, approximate=True),
        gelu_tanh,
        lambda x: np.minimum(np.abs(x) / 2, 1),
    ),
    "elu": (pd_op.elu, lambda x: np.where(x > 0, x, np.expm1(x)), lambda x: 0.1),
    "tanh_shrink": (pd_op.tanh_shrink, lambda x: x - np.tanh(x), np.abs),
}


def sweep():
    """Every exponent, and many points where the functions bend, saturate or cancel."""
    bits = np.arange(0x00800000, 0x7F800000, 40_009, dtype=np.uint32)
    near_roots = np.add.outer([1, 3], np.arange(-500, 500) * 2.0**-22).ravel()
    parts = bits.view(np.float32), np.linspace(0, 110, 50_001), near_roots
    magnitudes = np.concatenate([*parts, [np.finfo(np.float32).max]], dtype=np.float32)
    return np.concatenate([magnitudes, -magnitudes, [np.inf, np.nan]], dtype=np.float32)


def assert_accurate(actual, x, reference, floor):
    wide = x.astype(np.float64)
    with np.errstate(all="ignore"):
        expected = reference(wide).astype(np.float32).astype(np.float64)
        scale = np.nan_to_num(np.maximum(np.abs(expected), floor(wide)), posinf=0)
        # A result that is nearly subnormal may be flushed.
        allowed = TOLERANCE * scale + 2 * LEAST
    wrong = ~np.isclose(actual, expected, rtol=0, atol=allowed, equal_nan=True)
    samples = np.stack([x, actual, expected], axis=1)[wrong][:5]
    assert not samples.size, f"an input, its result, and the right one:\n{samples}"


@pytest.mark.parametrize("name", FUNCTIONS)
def test_whole_range(name):
    function, reference, floor = FUNCTIONS[name]
    x = sweep()
    (actual,) = pdop.compile(build_module(function, [None]))(x)
    assert_accurate(actual, x, reference, floor)


@pytest.mark.parametrize(
    "name", ["tanh", "sigmoid", "silu", "hardswish", "gelu", "gelu_tanh"]
)
def test_whole_range_after_a_product_in_onednn(name):
    function, reference, floor = FUNCTIONS[name]
    x = sweep()
    one = np.ones((1, 1), np.float32)
    module = build_module(lambda x: function(pd_op.matmul(x, one)), [None, 1])
    (actual,) = pdop.compile(module, "onednn")(x[:, None])
    assert_accurate(actual[:, 0], x, reference, floor)


def test_saturation_is_exact():
    def saturate(x):
        return pd_op.tanh(x), pd_op.erf(x), pd_op.sigmoid(x), pd_op.hardsigmoid(x)

    x = np.array([-np.inf, -1e30, -200, 0, 200, 1e30, np.inf], np.float32)
    tanh, error, *steps = pdop.compile(build_module(saturate, [None]))(x)
    assert tanh.tolist() == error.tolist() == np.sign(x).tolist()
    for step in steps:
        assert step.tolist() == ((np.sign(x) + 1) / 2).tolist()


def test_subnormal_numbers_count_as_zero_only_while_a_model_runs():
    model = pdop.compile(build_module(pd_op.multiply, [None], [None]), threads=2)
    x = np.tile(np.array([1e-40, 1e-30], np.float32), 100_000)
    y = np.tile(np.array([1e10, 1e-10], np.float32), 100_000)
    assert not model(x, y)[0].view(np.uint32).any()
    assert (x * y).view(np.uint32).all()
