"""Writes the tables and the chart of docs/performance.md from a run's JSON file."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

import report
from chart import draw_chart
from goals import compute_figures
from results import FAST, OPENVINO_DEFAULT, Results, title_of
from workloads import ROOT

BEGIN = "<!-- Written by benchmarks/publish.py. -->"
END = "<!-- End of what benchmarks/publish.py writes. -->"


def format_markdown(rows: report.Table, text_columns: Collection[int]) -> str:
    rule = ["---" if i in text_columns else "--:" for i in range(len(rows[0]))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], rule, *rows[1:]])


def format_loading(seconds: float | None, peak_bytes: int) -> str:
    return "-" if seconds is None else f"{seconds:.2f} s, {peak_bytes / 1e6:.0f} MB"


def tabulate_figures(results: Results) -> report.Table:
    rows = ([f.name, f"{f.value:.2f}", f.source] for f in compute_figures(results))
    return [["Figure", "Measured", "From"], *rows]


def tabulate_errors(results: Results) -> report.Table:
    engines = ["auto", FAST, OPENVINO_DEFAULT]
    rows = [["Model", *map(title_of, engines)]]
    for comparison in results.comparisons:
        timings = (comparison.find(engine, results.most_threads) for engine in engines)
        rows.append(
            [comparison.name, *(f"{t.error:.0e}" if t else "-" for t in timings)]
        )
    return rows


def tabulate_loading(results: Results) -> report.Table:
    """The first engine also has a column for its load from the cache."""
    threads = results.most_threads
    measured = report.list_engines(results.comparisons, threads)
    engines = [engine for engine in measured if engine not in (FAST, OPENVINO_DEFAULT)]
    rows = [["Model", f"{title_of(engines[0])}, cached", *map(title_of, engines)]]
    for comparison in results.comparisons:
        timings = [comparison.find(engine, threads) for engine in engines]
        cached = "-"
        if first := timings[0]:
            cached = format_loading(
                first.cached_load_seconds, first.cached_peak_resident_bytes
            )
        cells = (
            format_loading(t.load_seconds, t.peak_resident_bytes) if t else "-"
            for t in timings
        )
        rows.append([comparison.name, cached, *cells])
    return rows


def format_results(results: Results, chart: str) -> str:
    versions = dict.fromkeys(
        f"{title_of(timing.engine).removesuffix(f' {timing.engine}')} {timing.version}"
        for comparison in results.comparisons
        for timing in comparison.timings
        if timing.engine != OPENVINO_DEFAULT
    )
    parts = [
        f"{report.format_machine(results)}\nVersions: {', '.join(versions)}.",
        f"![A bar for each model's speed-up over the fastest peer]({chart})",
        format_markdown(tabulate_figures(results), (0, 2)),
    ]
    threads = results.most_threads
    parts.append(f"### On {report.count_threads(threads)}")
    parts.append(format_markdown(report.tabulate_times(results, threads), (0, 1)))
    parts.append("### Errors")
    parts.append(format_markdown(tabulate_errors(results), (0,)))
    parts.append("### Load time and peak memory")
    parts.append(format_markdown(tabulate_loading(results), (0,)))
    failed = defaultdict(list)
    for comparison in results.comparisons:
        for failure in comparison.failures:
            failed[failure.engine].append(comparison.name)
    parts += [
        f"{engine} failed on {', '.join(names)}." for engine, names in failed.items()
    ]
    return "\n\n".join(parts)


def publish(results: Results, page: Path) -> None:
    before, _, rest = page.read_text().partition(BEGIN)
    _, end, after = rest.partition(END)
    if not end:
        sys.exit(f"error: {page} lacks the lines {BEGIN} and {END}")
    chart = page.with_suffix(".svg")
    text = format_results(results, chart.name)
    chart.write_text(draw_chart(results))
    page.write_text(f"{before}{BEGIN}\n\n{text}\n\n{END}{after}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench publish", description=__doc__)
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        default=ROOT / "build/bench.json",
        help="default: build/bench.json",
    )
    parser.add_argument(
        "--page",
        type=Path,
        default=ROOT / "docs/performance.md",
        help="the page to update",
    )
    arguments = parser.parse_args()
    try:
        publish(Results.load(arguments.file), arguments.page)
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}")
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"error: {arguments.file} holds no results of ./dev bench: {error}")


if __name__ == "__main__":
    main()
