"""Random graphs agree with float64 on every backend and number of threads."""

import numpy as np
import pytest

import pdop
from harness.comparison import assert_matches
from harness.trials import distinct_backends
from random_graphs import random_graph

QUICK = 30
ALL = 2000
SEEDS = [
    pytest.param(seed, marks=[pytest.mark.exhaustive] * (seed >= QUICK))
    for seed in range(ALL)
]


@pytest.mark.parametrize("seed", SEEDS)
def test_backends_and_threads_agree(seed, tmp_path, monkeypatch):
    # With a cache, another number of threads needs no compiling.
    monkeypatch.delenv("PDOP_CACHE_LIMIT")
    module, x, outputs = random_graph(seed)
    expected = [array.astype(np.float32) for array in outputs]
    original = x.copy()
    for backend in distinct_backends(module):
        models = [
            pdop.compile(module, backend, threads, cache=tmp_path)
            for threads in (1, 2, 3, 7)
        ]
        kernels = models[0].profile(x)
        # oneDNN may sum in another order on another number of threads.
        is_generated = all("generated" in each.implementation for each in kernels)
        (alone, *shared) = (model(x) for model in models)
        assert_matches(alone, expected, context=backend)
        for results in shared:
            assert_matches(results, alone, 0 if is_generated else None, backend)
        assert x.tobytes() == original.tobytes()
