"""The profile that pd-run prints, and the trace that it writes."""

import dataclasses
import json
import statistics
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from ._error import Error
from ._model import KernelTime
from ._printable import make_printable

Run: TypeAlias = Sequence[KernelTime]


def print_profile(runs: Sequence[Run]) -> None:
    """Lists the kernels of calls on one input, each with its median time."""
    kernels = _take_medians(runs)
    total = KernelTime(
        f"total (kernels: {len(kernels)})",
        "",
        sum(kernel.seconds for kernel in kernels),
        flops=sum(kernel.flops for kernel in kernels),
        bytes=sum(kernel.bytes for kernel in kernels),
    )
    width = max(map(len, ["implementation", *(k.implementation for k in kernels)]))
    print(f" median ms   share  GFLOP/s    GB/s  {'implementation':<{width}}  kernel")
    for kernel in [*kernels, total]:
        share = kernel.seconds / total.seconds if total.seconds else 0
        print(
            f"{kernel.seconds * 1e3:10.3f}  {share:6.1%}  "
            f"{kernel.gflops_per_second:7.1f}  {kernel.gigabytes_per_second:6.1f}  "
            f"{kernel.implementation:<{width}}  {make_printable(kernel.label)}"
        )


def write_trace(path: str, runs: Sequence[Run]) -> None:
    """Writes the call of median length in Chrome's trace event format."""
    by_length = sorted(runs, key=lambda run: sum(kernel.seconds for kernel in run))
    events = [
        {
            "name": kernel.label,
            "cat": kernel.implementation,
            "ph": "X",
            "pid": 0,
            "tid": 0,
            "ts": kernel.start * 1e6,
            "dur": kernel.seconds * 1e6,
            "args": {
                "flops": kernel.flops,
                "bytes": kernel.bytes,
                "GFLOP/s": kernel.gflops_per_second,
                "GB/s": kernel.gigabytes_per_second,
            },
        }
        for kernel in by_length[len(runs) // 2]
    ]
    try:
        Path(path).write_text(json.dumps({"traceEvents": events}), encoding="ascii")
    except OSError as error:
        raise Error(f"{path}: {error.strerror or error}") from error


def _take_medians(runs: Sequence[Run]) -> list[KernelTime]:
    samples: defaultdict[tuple[int, str], list[KernelTime]] = defaultdict(list)
    for run in runs:
        for step, kernel in enumerate(run):
            samples[step, kernel.label].append(kernel)
    return [
        dataclasses.replace(same[0], seconds=statistics.median(k.seconds for k in same))
        for same in samples.values()
    ]
