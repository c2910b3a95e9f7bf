"""Times broadcasts against plain C++ loops, and transposes against memcpy.

Kernel is compared with kernel: PdOp's time is what `Model.profile` reports, so
the call from Python is left out. Every result is checked against NumPy first.
"""

import argparse
import ctypes
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from machine import cpu_name
from mlir import ir
from numpy.typing import NDArray

import pdop

Shape = tuple[int, ...]
# Runs something once, and returns the seconds that it took.
Timer = Callable[[], float]

ELEMENT_TYPES = {"uint8": "ui8", "int16": "i16", "float32": "f32", "int64": "i64"}
CACHE_LINE = 64
MOST_TIME_OVER_LOOP = 1.3
LEAST_SHARE_OF_MEMCPY = 0.5


@dataclass(frozen=True)
class Broadcast:
    op: str
    x: Shape
    y: Shape
    # Its function in PlainLoops.cpp, if it has one.
    loop: str = ""


@dataclass(frozen=True)
class Transpose:
    name: str
    shape: Shape
    permutation: Shape
    dtype: str = "float32"
    dynamic: Shape = ()


BROADCASTS = [
    Broadcast("add", (1, 4, 16, 12, 12), (1, 4, 1, 12, 12), "addMask"),
    Broadcast("subtract", (6, 1, 144), (6, 144, 1), "subtractOuter"),
    Broadcast("add", (1 << 21,), (1 << 21,)),
    Broadcast("multiply", (8, 64, 56, 56), (64, 1, 1)),
    Broadcast("divide", (2048, 768), (768,)),
    Broadcast("subtract", (4096, 512), (4096, 1)),
]

TO_NHWC, TO_NCHW = (0, 2, 3, 1), (0, 3, 1, 2)
TRANSPOSES = [
    Transpose("matrix", (1024, 1024), (1, 0)),
    Transpose("matrix, large", (2048, 4096), (1, 0)),
    Transpose("matrix, odd", (1031, 1543), (1, 0)),
    Transpose("matrix, dynamic", (1031, 1543), (1, 0), dynamic=(0, 1)),
    Transpose("matrix, 1 byte", (2048, 3000), (1, 0), "uint8"),
    Transpose("matrix, 2 bytes", (2048, 1500), (1, 0), "int16"),
    Transpose("matrix, 8 bytes", (1024, 750), (1, 0), "int64"),
    Transpose("to NHWC", (1, 64, 160, 160), TO_NHWC),
    Transpose("to NCHW", (1, 160, 160, 64), TO_NCHW),
    Transpose("to NHWC, dynamic", (2, 24, 150, 170), TO_NHWC, dynamic=(0, 2, 3)),
    Transpose("to NCHW, dynamic", (2, 150, 170, 24), TO_NCHW, dynamic=(0, 1, 2)),
    Transpose("to NHWC, 3 channels", (1, 3, 640, 640), TO_NHWC),
    Transpose("to NCHW, 3 channels", (1, 640, 640, 3), TO_NCHW),
    Transpose("attention heads", (8, 197, 12, 64), (0, 2, 1, 3)),
    Transpose("attention keys", (8, 197, 12, 64), (0, 2, 3, 1)),
]


def build_plain_loops(scratch: Path) -> ctypes.CDLL:
    source = Path(__file__).with_name("PlainLoops.cpp")
    file = scratch / "plain-loops.so"
    flags = ["-std=c++17", "-O3", "-march=native", "-pthread", "-shared", "-fPIC"]
    subprocess.run(["clang++", *flags, source, "-o", file], check=True)
    loops = ctypes.CDLL(str(file))
    for name in ("addMask", "subtractOuter", "copyBytes"):
        getattr(loops, name).restype = ctypes.c_double
    loops.keepFreedMemory()
    return loops


def draw(shape: Shape, dtype: str = "float32") -> NDArray[Any]:
    """Random values that start on a cache line, as PdOp's own buffers do."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    storage = np.empty(size + CACHE_LINE, np.uint8)
    start = -storage.ctypes.data % CACHE_LINE
    array = storage[start : start + size].view(dtype).reshape(shape)
    array[...] = np.random.default_rng(size).integers(1, 256, shape, np.uint8)
    return array


def address_of(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def type_of(array: NDArray[Any], dynamic: Sequence[int] = ()) -> str:
    extents = ("?" if i in dynamic else n for i, n in enumerate(array.shape))
    return f"tensor<{'x'.join(map(str, extents))}x{ELEMENT_TYPES[array.dtype.name]}>"


def write_module(op: str, operands: Sequence[str], result: str, extra: str = "") -> str:
    names = [f"%x{i}" for i in range(len(operands))]
    arguments = ", ".join(map(": ".join, zip(names, operands, strict=True)))
    return f"""func.func @forward({arguments}) -> {result} {{
      %0 = pd_op.{op} {", ".join(names)} {extra} : ({", ".join(operands)}) -> {result}
      return %0 : {result}
    }}"""


def prepare_kernels(
    text: str,
    inputs: Sequence[NDArray[Any]],
    expected: NDArray[Any],
    backend: str,
    threads: int,
) -> Timer:
    model = pdop.compile(ir.Module.parse(text, ir.Context()), backend, threads)
    if not np.array_equal(model(*inputs)[0], expected):
        sys.exit(f"error: backend {backend} gives a wrong result for\n{text}")
    return lambda: sum(kernel.seconds for kernel in model.profile(*inputs))


def time_in_turns(timers: Sequence[Timer], seconds: float) -> list[float]:
    """The median of each. Turns are short, so that all see the same drift.

    The first run of a turn only brings its data back into the cache.
    """
    samples: list[list[float]] = [[] for _ in timers]
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline or not samples[0]:
        for timer, times in zip(timers, samples, strict=True):
            times += [timer() for _ in range(6)][1:]
    return [statistics.median(times) for times in samples]


def report_broadcast(case: Broadcast, loops: ctypes.CDLL, seconds: float) -> None:
    x, y = draw(case.x), draw(case.y)
    expected = getattr(np, case.op)(x, y)
    text = write_module(case.op, [type_of(x), type_of(y)], type_of(expected))
    timers: list[Timer] = [
        prepare_kernels(text, [x, y], expected, backend, threads=1)
        for backend in ("auto", "onednn")
    ]
    out = draw(expected.shape)
    if case.loop:
        timers.append(partial(getattr(loops, case.loop), *map(address_of, (x, y, out))))
    auto, onednn, *loop = (1e6 * t for t in time_in_turns(timers, seconds))

    row = f"{f'{case.op} {list(case.x)}, {list(case.y)}':46}{auto:9.2f}{onednn:9.2f}"
    if loop:
        if not np.array_equal(out, expected):
            sys.exit(f"error: {case.loop} gives a wrong result")
        ratio = auto / loop[0]
        row += f"{loop[0]:9.2f}{ratio:11.2f}"
        row += "  missed" if ratio > MOST_TIME_OVER_LOOP else ""
    print(row, flush=True)


def report_transpose(
    case: Transpose, loops: ctypes.CDLL, threads: int, seconds: float
) -> None:
    x = draw(case.shape, case.dtype)
    expected = x.transpose(case.permutation)
    moved = [case.permutation.index(axis) for axis in case.dynamic]
    text = write_module(
        "transpose",
        [type_of(x, case.dynamic)],
        type_of(expected, moved),
        f"{{perm = {list(case.permutation)}}}",
    )
    copy = draw(case.shape, case.dtype)
    size = ctypes.c_int64(x.nbytes)
    timers: list[Timer] = [
        prepare_kernels(text, [x], expected, "auto", threads),
        partial(loops.copyBytes, address_of(x), address_of(copy), size, threads),
    ]
    ours, memcpy = (x.nbytes / t / 1e9 for t in time_in_turns(timers, seconds))
    print(
        f"{case.name:22}{list(case.shape)!s:20}{x.nbytes / 2**20:6.1f}"
        f"{ours:9.1f}{memcpy:9.1f}{ours / memcpy:8.2f}"
        + ("  missed" if ours / memcpy < LEAST_SHARE_OF_MEMCPY else ""),
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench data-movement", description=__doc__
    )
    parser.add_argument(
        "only", nargs="?", default="", help="time only the cases whose name has this"
    )
    parser.add_argument(
        "--threads", type=int, default=2, help="for transposes (default: 2)"
    )
    parser.add_argument(
        "--seconds", type=float, default=0.4, help="for each case (default: 0.4)"
    )
    options = parser.parse_args()
    if options.threads < 1 or not 0 <= options.seconds < math.inf:
        parser.error("needs at least one thread, and a finite time")

    with tempfile.TemporaryDirectory(prefix="pdop-bench-") as scratch:
        loops = build_plain_loops(Path(scratch))
    print(cpu_name())
    print(f"\n{'Broadcasts, 1 thread, microseconds':46}", end="")
    print(f"{'auto':>9}{'onednn':>9}{'C++':>9}{'auto / C++':>11}")
    for broadcast in BROADCASTS:
        if options.only in broadcast.op:
            report_broadcast(broadcast, loops, options.seconds)
    print(f"\n{f'Transposes, {options.threads} threads, GB/s copied':42}", end="")
    print(f"{'MiB':>6}{'PdOp':>9}{'memcpy':>9}{'share':>8}")
    for transpose in TRANSPOSES:
        if options.only in transpose.name:
            report_transpose(transpose, loops, options.threads, options.seconds)


if __name__ == "__main__":
    main()
