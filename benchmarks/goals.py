"""The figures that sum up a run, each beside the project's goal for it."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from results import Comparison, Results
from workloads import SUITE

# The peers run this model near the arithmetic limit, so it has a goal of its own.
ARITHMETIC_BOUND = "ocrv5_server_det"
# Shorter calls are not expected to scale with threads.
SCALING_SECONDS = 0.02


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    # The models that it was taken over, or the one that decides it.
    source: str
    goal: float
    is_limit: bool = False
    # Whether every model that it is defined over was measured.
    is_complete: bool = True

    def cells(self) -> list[str]:
        is_met = self.value <= self.goal if self.is_limit else self.value >= self.goal
        verdict = "met" if is_met else "missed"
        return [
            self.name,
            f"{self.value:.2f}",
            f"{'at most' if self.is_limit else 'at least'} {self.goal:g}",
            verdict if self.is_complete else "partial",
            self.source,
        ]


HEADINGS = ["Figure", "Measured", "Goal", "Verdict", "From"]


def compute_figures(results: Results) -> Iterator[Figure]:
    """Leaves out a figure for which nothing was measured."""
    threads = results.most_threads

    def collect(
        measure: Callable[[Comparison], float | None], names: list[str] = SUITE
    ) -> dict[str, float]:
        chosen = (c for c in results.comparisons if c.name in names)
        return {c.name: value for c in chosen if (value := measure(c))}

    def speed_ups(backend: str, names: list[str] = SUITE) -> dict[str, float]:
        return collect(lambda c: c.speed_up(backend, threads), names)

    def mean(name: str, backend: str, goal: float) -> Iterator[Figure]:
        if values := speed_ups(backend):
            value = statistics.geometric_mean(values.values())
            source = f"{len(values)} of {len(SUITE)} models"
            yield Figure(name, value, source, goal, False, len(values) == len(SUITE))

    def worst(
        name: str,
        values: dict[str, float],
        goal: float,
        count: int,
        is_limit: bool = False,
    ) -> Iterator[Figure]:
        if values:
            model = (max if is_limit else min)(values, key=values.__getitem__)
            yield Figure(
                name, values[model], model, goal, is_limit, len(values) == count
            )

    def scaling(comparison: Comparison) -> float | None:
        one, two = (comparison.seconds("auto", count) for count in (1, 2))
        return one / two if one and two else None

    def compilation(comparison: Comparison) -> float | None:
        ours, theirs = (comparison.find(e, threads) for e in ("auto", "openvino"))
        return ours.load_seconds / theirs.load_seconds if ours and theirs else None

    def cached_load(comparison: Comparison) -> float | None:
        ours, theirs = (comparison.find(e, threads) for e in ("auto", "openvino"))
        seconds = ours.cached_load_seconds if ours else None
        return seconds / theirs.load_seconds if seconds and theirs else None

    others = [name for name in SUITE if name != ARITHMETIC_BOUND]
    yield from mean("Speed-up, geometric mean", "auto", 1.25)
    yield from worst(
        "Speed-up, worst model", speed_ups("auto", others), 0.95, len(others)
    )
    yield from worst(
        "Speed-up, server detector", speed_ups("auto", [ARITHMETIC_BOUND]), 0.85, 1
    )
    yield from worst("Speed-up, varied sizes", speed_ups("auto", ["stream"]), 1.4, 1)
    yield from mean("Speed-up of linalg alone, geometric mean", "linalg", 0.9)

    times = collect(lambda c: c.seconds("auto", 2))
    short = [name for name, seconds in times.items() if seconds <= SCALING_SECONDS]
    long = [name for name in SUITE if name not in short]
    yield from worst(
        "Two threads over one, worst model over 20 ms",
        collect(scaling, long),
        1.7,
        len(long),
    )
    yield from worst(
        "Compile time over OpenVINO's, worst model",
        collect(compilation),
        20,
        len(SUITE),
        is_limit=True,
    )
    yield from worst(
        "Cached load over OpenVINO's load, worst model",
        collect(cached_load),
        1,
        len(SUITE),
        is_limit=True,
    )
