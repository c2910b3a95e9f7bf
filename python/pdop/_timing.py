"""The measurements that pd-run prints."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import NDArray

from ._model import Model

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


def print_profile(model: Model, inputs: Mapping[str, NDArray[Any]]) -> None:
    samples: defaultdict[tuple[int, str, str], list[float]] = defaultdict(list)
    for run in _sample(lambda: model.profile(**inputs)):
        for step, kernel in enumerate(run):
            samples[step, kernel.implementation, kernel.label].append(kernel.seconds)
    medians = {key: statistics.median(times) * 1e3 for key, times in samples.items()}
    total = sum(medians.values())

    width = max(map(len, ["implementation", *(name for _, name, _ in medians)]))
    print(f"{'median ms':>10}  {'share':>6}  {'implementation':<{width}}  kernel")
    for (_, implementation, label), median in medians.items():
        share = median / total if total else 0
        print(f"{median:10.3f}  {share:6.1%}  {implementation:<{width}}  {label}")
    print(f"{total:10.3f}  total (kernels: {len(medians)})")


def _sample[T](measure: Callable[[], T]) -> list[T]:
    """Repeats a measurement, leaving out the runs that fill caches and wake threads."""
    _repeat(measure, 1, _WARM_UP_SECONDS)
    return _repeat(measure, _FEWEST_RUNS, _MEASURE_SECONDS)


def _repeat[T](measure: Callable[[], T], fewest: int, seconds: float) -> list[T]:
    deadline = time.perf_counter() + seconds
    results = [measure() for _ in range(fewest)]
    while len(results) < _MOST_RUNS and time.perf_counter() < deadline:
        results.append(measure())
    return results
