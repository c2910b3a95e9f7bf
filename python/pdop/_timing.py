"""The measurements that pd-run prints."""

import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from numpy.typing import NDArray

from ._model import KernelTime, Model

T = TypeVar("T")

_WARM_UP_SECONDS = 0.2
_MEASURE_SECONDS = 1.0
_FEWEST_RUNS = 5
_MOST_RUNS = 1000


def print_benchmark(model: Model, inputs: Mapping[str, NDArray[Any]]) -> None:
    def time_call() -> float:
        start = time.perf_counter()
        model(**inputs)
        return time.perf_counter() - start

    times = [seconds * 1e3 for seconds in _sample(time_call)]
    print(
        f"median {statistics.median(times):.3f} ms, "
        f"fastest {min(times):.3f} ms, slowest {max(times):.3f} ms "
        f"(runs: {len(times)}, threads: {model.threads})"
    )


def sample_profiles(
    model: Model, inputs: Mapping[str, NDArray[Any]]
) -> list[list[KernelTime]]:
    return _sample(lambda: model.profile(**inputs))


def _sample(measure: Callable[[], T]) -> list[T]:
    """Repeats a measurement, leaving out the runs that fill caches and wake threads."""
    _repeat(measure, 1, _WARM_UP_SECONDS)
    return _repeat(measure, _FEWEST_RUNS, _MEASURE_SECONDS)


def _repeat(measure: Callable[[], T], fewest: int, seconds: float) -> list[T]:
    deadline = time.perf_counter() + seconds
    results = [measure() for _ in range(fewest)]
    while len(results) < _MOST_RUNS and time.perf_counter() < deadline:
        results.append(measure())
    return results
