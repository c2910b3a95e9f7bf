"""Results for which Paddle is no reference: it is inexact there, or refuses."""

from pathlib import Path

import numpy as np
import pytest

import pdop
from harness.cases import load_cases
from harness.comparison import assert_reproduces


def find_case(family, name):
    """A case whose export these tests run on inputs of their own."""
    return load_cases(Path(__file__).parent / "ops" / f"test_{family}.py").by_name[name]


@pytest.mark.parametrize(
    ("name", "shape", "axis"),
    [
        ("rank_2", (7, 5), 1),
        ("rank_2", (1_000_003, 5), 1),
        ("rank_4_without_bias", (4, 500, 501, 5), 3),
        ("rank_5_without_either", (2, 5, 2, 500, 501), 1),
    ],
)
def test_batch_statistics_are_accurate_far_from_zero(references, name, shape, axis):
    exported = find_case("normalization", f"batch_norm/batch_statistics_{name}")
    model = pdop.compile(references.of_case(exported, "dynamic").directory)
    x = np.random.default_rng(0).normal(1000, 1, shape).astype(np.float32)
    out, _, _, saved_mean, saved_variance = model(x)

    channels = np.moveaxis(x, axis, -1).reshape(-1, 5).astype(np.float64)
    mean, deviation = channels.mean(0), np.sqrt(channels.var(0) + 1e-5)
    # A weight that the case lacks is the neutral one.
    weights = exported.draw()[3:]
    scale, bias = [*weights, *(1, 0)[len(weights) :]]
    expected = (channels - mean) / deviation * scale + bias
    assert np.abs(np.moveaxis(out, axis, -1).reshape(-1, 5) - expected).max() < 1e-3
    assert np.abs(saved_mean - mean).max() < 1e-3
    assert np.abs(saved_variance - 1 / deviation).max() < 1e-3


@pytest.mark.parametrize("shape", [(2, 5, 3, 7), (4, 5, 500, 501)])
def test_running_statistics_are_accurate_far_from_zero(references, shape):
    exported = find_case("normalization", "batch_norm/far_from_zero")
    model = pdop.compile(references.of_case(exported, "dynamic").directory)
    x = np.random.default_rng(0).normal(1000, 1, shape).astype(np.float32)
    mean, variance, scale, bias = (
        array.astype(np.float64).reshape(5, 1, 1) for array in exported.draw()[1:]
    )
    expected = (x - mean) / np.sqrt(variance + 1e-5) * scale + bias
    assert np.abs(model(x)[0] - expected).max() < 1e-3


@pytest.mark.parametrize("version", [1, 3])
def test_an_old_scale_gives_paddles_extent(references, tmp_path, version):
    """Before format version 4, a scale is stored in f32."""
    exported = find_case("interpolation", "nearest_interp/decimal_scale")
    text = (
        references.of_case(exported, "dynamic").directory / "inference.json"
    ).read_text()
    stored = f'"#":"0.a_f32","D":{float(np.float32(0.7))}'
    old = text.replace('"#":"0.a_f64","D":0.7', stored)
    old = old.replace('"version":4', f'"version":{version}')
    assert stored in old
    (tmp_path / "inference.json").write_text(old)
    feeds = [exported.draw(sizes={"h": side, "w": side + 1}) for side in (10, 90, 170)]
    assert_reproduces(pdop.compile(tmp_path), references.of_model(tmp_path, feeds).runs)


def test_integer_division_never_traps(references):
    integers = find_case("binary", "floor_divide+remainder/int64")
    model = pdop.compile(references.of_case(integers, "dynamic").directory)
    least = np.iinfo(np.int64).min
    with pytest.raises(pdop.Error, match=r"floor_divide.*divides an integer by zero"):
        model(np.array([7, 7]), np.array([1, 0]))
    quotient, remainder = model(np.array([least]), np.array([-1]))
    assert (quotient.tolist(), remainder.tolist()) == ([least], [0])


@pytest.mark.parametrize(("op", "expected"), [("max", -np.inf), ("min", np.inf)])
def test_extremum_of_nothing_is_infinite(references, op, expected):
    exported = find_case("reduction", f"{op}/last_axis")
    model = pdop.compile(references.of_case(exported, "dynamic").directory)
    assert np.ravel(model(np.zeros((2, 0), np.float32))).tolist() == [expected] * 2
