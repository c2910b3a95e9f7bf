"""Random ops: right in distribution, and repeatable when seeded."""

import math

import numpy as np
import pytest

import pdop
from harness.references import LegacyReferences
from random_cases import case

DRAWS = 20_000
WEIGHTS = np.float32([1, 0, 3, 4])


@pytest.fixture(scope="module", params=["json", "pdmodel"])
def sampler(request, references):
    """Compiles a case. The result draws for `DRAWS` rows of `WEIGHTS`."""
    exports = references if request.param == "json" else LegacyReferences()
    exports.prepare(case)
    mode = ["dynamic"] if request.param == "json" else []

    def compile_case(name, threads=2):
        directory = exports.of_case(case.by_name[name], *mode).directory
        model = pdop.compile(directory, threads=threads)
        return lambda: model(np.tile(WEIGHTS, (DRAWS, 1)))

    pdop.seed(0)
    return compile_case


def assert_follows(draws, cumulative):
    """Kolmogorov and Smirnov's test, which a right sampler fails one time in 10^5."""
    shares = np.vectorize(cumulative)(np.sort(draws, None).astype(float))
    distance = np.abs(shares - np.arange(draws.size) / draws.size).max()
    assert distance < 2.5 / math.sqrt(draws.size)


def assert_shares(draws, shares):
    counts = np.bincount(draws.ravel(), minlength=len(shares))
    np.testing.assert_allclose(counts / draws.size, shares, atol=0.015)
    np.testing.assert_array_equal(counts == 0, np.equal(shares, 0))


def test_uniform(sampler):
    (draws,) = sampler("uniform/range")()
    assert draws.min() >= 2 and draws.max() < 5
    assert_follows(draws, lambda x: (x - 2) / 3)


def test_two_equal_ops_draw_independently(sampler):
    first, second = sampler("gaussian/pair")()
    assert_follows(first, lambda x: (1 + math.erf(x / math.sqrt(2))) / 2)
    assert abs(np.corrcoef(first.ravel(), second.ravel())[0, 1]) < 0.02


def test_exponential(sampler):
    assert_follows(*sampler("exponential/rate")(), lambda x: 1 - math.exp(-2 * x))


def test_integers(sampler):
    assert_shares(sampler("randint/range")()[0] + 2, [0.2] * 5)
    (order,) = sampler("randperm/order")()
    assert sorted(order) == list(range(50)) != list(order)


def test_bernoulli(sampler):
    (draws,) = sampler("bernoulli/shares")()
    np.testing.assert_allclose(draws.mean(0), WEIGHTS / 4, atol=0.015)


def test_weighted_choices(sampler):
    assert_shares(*sampler("multinomial/True")(), WEIGHTS / 8)
    (distinct,) = sampler("multinomial/False")()
    assert_shares(distinct[:, 0], WEIGHTS / 8)
    assert (np.sort(distinct) == [0, 2, 3]).all()
    (one_hot,) = sampler("gumbel_softmax/hard")()
    assert (one_hot.sum(1) == 1).all()
    assert_shares(one_hot.argmax(1), WEIGHTS / 8)


def test_an_op_with_a_seed_repeats_on_any_threads(sampler):
    np.testing.assert_array_equal(
        sampler("uniform/seeded")(), sampler("uniform/seeded", 1)()
    )


def test_calls_differ_until_the_seed_is_set_again(sampler):
    draw = sampler("uniform/range")
    results = []
    for seed in 1, 1, 2:
        pdop.seed(seed)
        results += [draw()[0].tobytes(), draw()[0].tobytes()]
    assert results[:2] == results[2:4]
    assert len(set(results)) == 4
