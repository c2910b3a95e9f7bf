"""The figures that sum up a run, each beside the project's goal for it."""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from results import FAST, OPENVINO_DEFAULT, Comparison, Results
from workloads import SUITE, TOOLKIT_SUITE

BOTH_SUITES = SUITE + TOOLKIT_SUITE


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


Measure = Callable[[Comparison], float | None]


def divide(dividend: float | None, divisor: float | None) -> float | None:
    return dividend / divisor if dividend and divisor else None


def compute_figures(results: Results) -> Iterator[Figure]:
    """Leaves out a figure for which nothing was measured."""
    threads = results.most_threads

    def collect(measure: Measure, names: list[str]) -> dict[str, float]:
        chosen = (c for c in results.comparisons if c.name in names)
        return {c.name: value for c in chosen if (value := measure(c))}

    def mean(
        name: str, measure: Measure, goal: float, names: list[str] = BOTH_SUITES
    ) -> Iterator[Figure]:
        if values := collect(measure, names):
            value = statistics.geometric_mean(values.values())
            source = f"{len(values)} of {len(names)} models"
            yield Figure(name, value, source, goal, False, len(values) == len(names))

    def worst(
        name: str,
        measure: Measure,
        goal: float,
        names: list[str] = BOTH_SUITES,
        is_limit: bool = False,
    ) -> Iterator[Figure]:
        if values := collect(measure, names):
            model = (max if is_limit else min)(values, key=values.__getitem__)
            is_complete = len(values) == len(names)
            yield Figure(name, values[model], model, goal, is_limit, is_complete)

    def speed_up(engine: str) -> Measure:
        return lambda comparison: comparison.speed_up(engine, threads)

    def over_default(comparison: Comparison) -> float | None:
        theirs, ours = (
            comparison.seconds(e, threads) for e in (OPENVINO_DEFAULT, FAST)
        )
        return divide(theirs, ours)

    def scaling(comparison: Comparison) -> float | None:
        return divide(comparison.seconds("auto", 1), comparison.seconds("auto", 2))

    def loading(field: str) -> Measure:
        def measure(comparison: Comparison) -> float | None:
            ours, theirs = (comparison.find(e, threads) for e in ("auto", "openvino"))
            if not (ours and theirs):
                return None
            return divide(getattr(ours, field), theirs.load_seconds)

        return measure

    yield from mean("Speed-up, first ten models", speed_up("auto"), 1.5, SUITE)
    yield from mean("Speed-up, toolkit models", speed_up("auto"), 1.5, TOOLKIT_SUITE)
    yield from worst("Speed-up, worst model", speed_up("auto"), 1.15)
    yield from worst("Speed-up, varied sizes", speed_up("auto"), 1.4, ["stream"])
    yield from mean("Speed-up of fast", speed_up(FAST), 1.8)
    yield from mean("Speed-up of fast over OpenVINO's default", over_default, 1.25)
    yield from worst("Two threads over one, worst model", scaling, 1.7)
    yield from worst(
        "Compile time over OpenVINO's, worst model",
        loading("load_seconds"),
        5,
        is_limit=True,
    )
    yield from worst(
        "Cached load over OpenVINO's load, worst model",
        loading("cached_load_seconds"),
        1,
        is_limit=True,
    )
