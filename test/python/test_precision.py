"""Sums of narrow integers: `precision="fast"`, quantised models, and halves."""

import random
import string
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import pdop
from harness.building import build_module
from harness.pictures import render_line
from harness.schedules import compile_with_schedules
from harness.trained import RECOGNISER, find_trained_models
from pdop.dialects import pd_op

# The cost model prefers integers on these, whatever the host is.
CPUS = ["x86-64-v2", "x86-64-v3"]
CPU = CPUS[-1]
DIGITS = Path(__file__).parents[2] / "examples/digits/model"


def draw(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


def product(weights, before=lambda x: x):
    return build_module(
        lambda x: pd_op.matmul(before(x), pd_op.constant(weights)),
        [1, None, len(weights)],
    )


def uses_integers(model, *inputs):
    return any(k.label.startswith("integers of") for k in model.profile(*inputs))


def compile_fast(module, cpu=CPU, **options):
    return pdop.compile(module, "linalg", precision="fast", cpu=cpu, **options)


def assert_rows_close(ours, exact, tolerance=2e-3):
    error = np.abs(ours - exact).max(-1) / np.abs(exact).max(-1)
    assert error.max() < tolerance


@pytest.mark.parametrize("cpu", CPUS)
@pytest.mark.parametrize(("depth", "columns"), [(128, 96), (202, 77), (4096, 130)])
def test_products_are_close(cpu, depth, columns):
    weights, x = draw(depth, columns), draw(1, 29, depth, seed=1)
    model = compile_fast(product(weights), cpu)
    assert uses_integers(model, x)
    assert_rows_close(model(x)[0], x.astype(float) @ weights, 5e-3)


def test_the_default_is_f32():
    module, x = product(draw(128, 96)), draw(1, 8, 128)
    assert not uses_integers(pdop.compile(module, cpu=CPU), x)


def test_the_cache_keeps_the_precisions_apart(tmp_path):
    module, x = product(draw(128, 96)), draw(1, 8, 128)
    assert uses_integers(compile_fast(module, cache=tmp_path), x)
    assert not uses_integers(pdop.compile(module, "linalg", cpu=CPU, cache=tmp_path), x)


def test_rows_and_columns_of_any_size_keep_their_precision():
    column_sizes = np.logspace(-4, 4, 96, dtype=np.float32)
    weights = draw(128, 96) * column_sizes
    x = draw(1, 14, 128) * np.logspace(-28, 31, 14, dtype=np.float32)[:, None]
    (y,) = compile_fast(product(weights))(x)
    assert_rows_close(y / column_sizes, x.astype(float) @ weights / column_sizes)


@pytest.mark.parametrize("depth", [128, 16384])
def test_the_largest_sums_do_not_overflow(depth):
    weights = draw(depth, 96)
    weights[:, 0] = np.sign(weights[:, 0]) * 1.1 + weights[:, 0] * 1e-3
    weights[0, 1] = 1e4
    x = np.stack([weights.T, -weights.T]).reshape(1, -1, depth)
    model = compile_fast(product(weights))
    assert uses_integers(model, x)
    norms = np.linalg.norm(x, axis=-1)[..., None] * np.linalg.norm(weights, axis=0)
    assert (np.abs(model(x)[0] - x.astype(float) @ weights) < 5e-3 * norms).all()


def test_bad_numbers_reach_their_own_rows_only():
    weights = draw(128, 96)
    weights += np.sign(weights) * 0.01
    x = draw(1, 9, 128)
    x[0, 1, 5], x[0, 3, 100], x[0, 4, 7], x[0, 6] = np.nan, np.inf, -np.inf, 0
    (y,), exact = compile_fast(product(weights))(x), x @ weights
    np.testing.assert_array_equal(y[0, [1, 3, 4, 6]], exact[0, [1, 3, 4, 6]])
    assert_rows_close(y[0, [0, 2, 5, 7, 8]], exact[0, [0, 2, 5, 7, 8]])


def test_exact_sums_and_bad_weights_stay_in_f32():
    whole, bad = np.rint(draw(128, 96) * 3), draw(128, 96)
    bad[3, 4] = np.inf
    for weights in whole, bad:
        assert not uses_integers(compile_fast(product(weights)), draw(1, 8, 128))


@pytest.mark.parametrize(
    "window",
    [
        {"paddings": [1, 1]},
        {"paddings": [1, 1], "strides": [2, 2]},
        {"paddings": [3, 0], "dilations": [2, 1]},
    ],
    ids=["winograd", "strided", "dilated"],
)
def test_convolutions_are_close_and_the_same_on_any_threads(window):
    filter = draw(128, 128, 3, 3)
    module = build_module(
        lambda x: pd_op.conv2d(x, pd_op.constant(filter), **window),
        [None, 128, None, None],
    )
    x = draw(2, 128, 41, 19)
    x[1, 3, 20, 9] = np.nan
    (exact,), model = pdop.compile(module)(x), compile_fast(module, threads=1)
    assert uses_integers(model, x)
    (y,) = model(x)
    np.testing.assert_allclose(y, exact, rtol=0, atol=1e-2 * np.nanmax(exact))
    np.testing.assert_array_equal(y, compile_fast(module, threads=3)(x)[0])


def to_bytes(x):
    low, high = (pd_op.constant(np.float32(bound)) for bound in (-128, 127))
    return pd_op.minimum(pd_op.maximum(pd_op.rint(x), low), high)


def byte_product():
    weights = np.clip(np.rint(draw(256, 100) * 90), -128, 127)
    weights[:, 0], weights[:, 1] = -128, 127
    x = draw(1, 11, 256) * 90
    x[0, 0], x[0, 1], x[0, 2, 9], x[0, 3, 9] = -1e3, 1e3, np.nan, np.inf
    return product(weights, to_bytes), x, np.clip(np.rint(x), -128, 127) @ weights


@pytest.mark.parametrize("cpu", [*CPUS, "host"])
def test_sums_of_bytes_are_exact(cpu):
    module, x, exact = byte_product()
    model = pdop.compile(module, cpu=cpu)
    assert cpu == "host" or uses_integers(model, x)
    np.testing.assert_array_equal(model(x)[0], exact)


def test_the_schedules_for_dot_products_run_on_any_host(tmp_path):
    module, x, exact = byte_product()
    model = compile_with_schedules(module, "znver4", tmp_path)
    assert "parts = 4" in (tmp_path / "model.mlir").read_text()
    np.testing.assert_array_equal(model(x)[0], exact)

    weights, x = draw(202, 77), draw(1, 29, 202)
    model = compile_with_schedules(product(weights), "znver4", tmp_path, "fast")
    assert uses_integers(model, x)
    assert_rows_close(model(x)[0], x @ weights)


def read_characters(model, line):
    """Decodes as CTC does, by dropping repeats and then blanks."""
    best = model(line)[0][0].argmax(-1)
    return [int(c) for c in best[np.diff(best, prepend=-1) != 0] if c != 0]


@pytest.mark.parametrize(
    "lines", [20, pytest.param(2000, marks=pytest.mark.exhaustive)]
)
def test_the_trained_recogniser_reads_the_same_text(lines):
    path = find_trained_models() / RECOGNISER
    exact, fast = pdop.compile(path), compile_fast(path)
    choices = random.Random(0)
    letters = string.ascii_letters + string.digits + "     .,-%"
    same = 0
    for _ in range(lines):
        text = "x" + "".join(choices.choices(letters, k=choices.randint(3, 16)))
        picture = render_line(text, 48, choices.randint(16, 24) * len(text))
        line = np.ascontiguousarray(
            np.float32(picture).transpose(2, 0, 1)[None] / 127.5 - 1
        )
        read = read_characters(exact, line)
        same += bool(read) and read == read_characters(fast, line)
    print(f"{same} of {lines} lines")
    assert uses_integers(fast, line) and same >= 0.999 * lines


@pytest.mark.parametrize("half", [np.float16, ml_dtypes.bfloat16])
def test_a_model_in_halves_is_rounded_once(half):
    weights = [(draw(64, 64, seed=seed) / 8).astype(half) for seed in range(3)]
    x = draw(5, 64).astype(half)

    def network(y):
        for matrix in weights:
            y = pd_op.tanh(pd_op.matmul(y, pd_op.constant(matrix)))
        return y

    exact = x.astype(float)
    for matrix in weights:
        exact = np.tanh(exact @ matrix.astype(float))
    (y,) = pdop.compile(build_module(network, [None, 64], dtype=half))(x)
    assert y.dtype == half
    step = float(ml_dtypes.finfo(half).eps)
    np.testing.assert_allclose(y.astype(float), exact, rtol=step, atol=1e-5)


def test_an_unknown_precision_is_refused():
    with pytest.raises(
        pdop.Error, match="precision must be one of f32, fast, not 'f16'"
    ):
        pdop.compile(DIGITS, precision="f16")
    with pytest.raises(pdop.Error, match="precision must be one of"):
        pdop.patch(precision="f16")
