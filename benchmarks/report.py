"""Presents the measurements, as tables and as JSON."""

import dataclasses
import json
import statistics
import textwrap
from pathlib import Path
from typing import Any

from machine import Machine
from measurement import Comparison

LEGEND = """\
Time       the median of the rounds' medians; Spread is their range, relative to it
/ Peer     that time over the fastest peer's: below 1 is faster
Of peak    convolution and matmul FLOP/s, as a share of the FMA peak
Load       from the model's files to a callable model, not counting paddle2onnx
Memory     the process's peak resident size, with Python and the engine's libraries"""

# Each column's heading, its key in `summarise`, that value's scale and its format.
COLUMNS = [
    ("Time", "median_seconds", 1e3, "{:.2f} ms"),
    ("Spread", "spread", 1, "{:.0%}"),
    ("/ Peer", "ratio_to_fastest_peer", 1, "{:.2f}"),
    ("Of peak", "share_of_fma_peak", 1, "{:.0%}"),
    ("Load", "load_seconds", 1, "{:.2f} s"),
    ("First run", "first_run_seconds", 1e3, "{:.1f} ms"),
    ("Memory", "peak_resident_bytes", 1e-6, "{:.0f} MB"),
]


def summarise(comparison: Comparison, machine: Machine) -> list[dict[str, Any]]:
    """Returns each engine's measurements, with the figures that follow from them."""
    peer_times = [t.median_seconds for t in comparison.timings if t.is_peer]
    ideal = (comparison.flops or 0) / machine.peak_flops_per_second
    summaries = []
    for timing in comparison.timings:
        median = timing.median_seconds
        rounds = [statistics.median(times) for times in timing.rounds]
        summaries.append(
            dataclasses.asdict(timing)
            | {
                "median_seconds": median,
                "spread": (max(rounds) - min(rounds)) / median,
                "ratio_to_fastest_peer": median / min(peer_times)
                if peer_times
                else None,
                "share_of_fma_peak": ideal / median if ideal else None,
            }
        )
    return summaries


def format_machine(machine: Machine) -> str:
    return (
        f"{machine.cpu}, threads: {machine.threads}, f32, "
        f"measured FMA peak: {machine.peak_flops_per_second / 1e9:.0f} GFLOP/s"
    )


def format_comparison(comparison: Comparison, machine: Machine) -> str:
    rows = [["Engine", *(heading for heading, *_ in COLUMNS)]]
    for summary in summarise(comparison, machine):
        cells = [
            "-" if summary[key] is None else form.format(summary[key] * scale)
            for _, key, scale, form in COLUMNS
        ]
        rows.append([f"{summary['engine']} {summary['version']}", *cells])
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))

    lines = [
        "  ".join([name.ljust(name_width), *map(str.rjust, cells, widths)])
        for name, *cells in rows
    ]
    if comparison.flops:
        lines.append(f"Convolutions and matmuls: {comparison.flops / 1e9:.3g} GFLOP")
    lines += [
        f"{failure.engine} failed: {textwrap.shorten(failure.reason, 240)}"
        for failure in comparison.failures
    ]
    return textwrap.indent("\n".join(lines), "  ")


def write_json(file: Path, comparisons: list[Comparison], machine: Machine) -> None:
    workloads = [
        {
            "name": comparison.workload.name,
            "shapes": comparison.workload.shapes,
            "flops": comparison.flops,
            "engines": summarise(comparison, machine),
            "failures": list(map(dataclasses.asdict, comparison.failures)),
        }
        for comparison in comparisons
    ]
    document = {"machine": dataclasses.asdict(machine), "workloads": workloads}
    file.write_text(json.dumps(document, indent=2) + "\n")
