"""Presents the measurements as tables of text."""

import textwrap
from collections.abc import Collection, Iterable

import goals
from results import OTHER_ENGINES, Comparison, Results, Timing, title_of

Table = list[list[str]]

LEGEND = """\
Time       the median of the turns' medians, or the whole stream's time
Spread     the range of the turns' medians, relative to that time
Speed-up   the fastest f32 peer's time on as many threads, over this one
Error      the distance from Paddle's result, as a share of its largest value
Of peak    convolution and matmul FLOP/s, as a share of the FMA peak
Load       from the model's files to a callable model, not counting paddle2onnx
Cached     the same in another process, from the cache that the first has filled
Memory     the process's peak resident size, with Python and the engine's libraries"""


def format_number(value: float | None, form: str, scale: float = 1) -> str:
    return "-" if value is None else form.format(value * scale)


def format_milliseconds(seconds: float | None) -> str:
    digits = 2 if (seconds or 0) < 0.01 else 1 if (seconds or 0) < 1 else 0
    return format_number(seconds, f"{{:.{digits}f}}", 1e3)


def format_table(rows: Table, text_columns: Collection[int] = (0,)) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(widths[i]) if i in text_columns else cell.rjust(widths[i])
            for i, cell in enumerate(row)
        ).rstrip()
        for row in rows
    )


def format_machine(results: Results) -> str:
    peaks = ", ".join(
        f"{peak / 1e9:.0f} GFLOP/s on {count_threads(threads)}"
        for threads, peak in results.fma_peaks.items()
    )
    return f"{results.cpu}. Measured f32 FMA peak: {peaks}."


def count_threads(threads: int) -> str:
    return "1 thread" if threads == 1 else f"{threads} threads"


def describe_timing(timing: Timing, comparison: Comparison, peak: float) -> list[str]:
    seconds = comparison.seconds(timing.engine, timing.threads)
    assert seconds
    spread = (max(timing.turns) - min(timing.turns)) / seconds
    return [
        f"{title_of(timing.engine)} {timing.version}",
        str(timing.threads),
        f"{format_milliseconds(seconds)} ms",
        format_number(None if comparison.is_stream else spread, "{:.0%}"),
        format_number(comparison.speed_up(timing.engine, timing.threads), "{:.2f}"),
        f"{timing.error:.0e}",
        format_number(comparison.flops or None, "{:.0%}", 1 / peak / seconds),
        f"{timing.load_seconds:.2f} s",
        format_number(timing.cached_load_seconds, "{:.2f} s"),
        f"{timing.first_run_seconds * 1e3:.1f} ms",
        f"{timing.peak_resident_bytes / 1e6:.0f} MB",
    ]


def format_comparison(comparison: Comparison, results: Results) -> str:
    headings = (
        "Engine,Threads,Time,Spread,Speed-up,Error,Of peak,Load,Cached,First run,Memory"
    )
    rows = [
        describe_timing(timing, comparison, results.fma_peaks[timing.threads])
        for timing in comparison.timings
    ]
    lines = [format_table([headings.split(","), *rows])] if rows else []
    if comparison.flops:
        lines.append(f"Convolutions and matmuls: {comparison.flops / 1e9:.3g} GFLOP")
    lines += [
        f"{failure.engine} failed: {textwrap.shorten(failure.reason, 240)}"
        for failure in comparison.failures
    ]
    return textwrap.indent("\n".join(lines), "  ")


def list_engines(comparisons: Iterable[Comparison], threads: int) -> list[str]:
    timings = (timing for comparison in comparisons for timing in comparison.timings)
    return list(dict.fromkeys(t.engine for t in timings if t.threads == threads))


def tabulate_times(results: Results, threads: int) -> Table:
    """A row for each workload, with the speed-up of the first engine."""
    engines = list_engines(results.comparisons, threads)
    rows = [["Model", "Input", *(f"{title_of(e)}, ms" for e in engines), "Speed-up"]]
    return rows + [
        [
            comparison.name,
            comparison.description,
            *(format_milliseconds(comparison.seconds(e, threads)) for e in engines),
            format_number(comparison.speed_up(engines[0], threads), "{:.2f}"),
        ]
        for comparison in results.comparisons
        if list_engines([comparison], threads)
    ]


def tabulate_goals(results: Results) -> Table:
    return [goals.HEADINGS, *(f.cells() for f in goals.compute_figures(results))]


def format_summary(results: Results) -> str:
    threads = results.most_threads
    parts = [LEGEND]
    has_pdop = set(list_engines(results.comparisons, threads)) - set(OTHER_ENGINES)
    if has_pdop and len(times := tabulate_times(results, threads)) > 2:
        parts.append(f"On {count_threads(threads)}:\n{format_table(times, (0, 1))}")
    if len(figures := tabulate_goals(results)) > 1:
        parts.append(format_table(figures, (0, 2, 3, 4)))
    return "\n\n".join(parts)
