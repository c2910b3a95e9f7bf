"""Times `pool2d` in both layouts, to decide what `policy=cpu` prefers.

Run it as `./dev exec python benchmarks/pool_layouts.py`. A layout is preferred
where it is faster even with a transpose of the input and one of the output.
"""

import argparse
import itertools
import time
from dataclasses import dataclass

import numpy as np
from machine import cpu_name
from mlir import ir
from mlir.passmanager import PassManager

import pdop

SIDES = (28, 112)
CHANNELS = (3, 8, 16, 64)
# The window and the stride. A window of 0 is global pooling.
WINDOWS = ((2, 2), (3, 2), (5, 1), (0, 1))
PERMUTATIONS = {"NHWC": [0, 2, 3, 1], "NCHW": [0, 3, 1, 2]}


@dataclass(frozen=True)
class Pooling:
    kind: str
    window: int
    stride: int
    channels: int

    def shape(self, layout: str, side: int | str) -> list[int | str]:
        if layout == "NCHW":
            return [1, self.channels, side, side]
        return [1, side, side, self.channels]

    def type(self, layout: str) -> str:
        return f"tensor<{'x'.join(map(str, self.shape(layout, '?')))}xf32>"

    def write(self, layout: str) -> str:
        image, padding = self.type(layout), (self.window - 1) // 2
        return f"""
          %k = pd_op.constant dense<{self.window or 1}> : tensor<2xi64>
          %y = pd_op.pool2d %x, %k {{pooling_type = "{self.kind}",
              strides = [{self.stride}, {self.stride}], data_format = "{layout}",
              paddings = [{max(padding, 0)}, {max(padding, 0)}],
              global_pooling = {str(self.window == 0).lower()}}}
              : ({image}, tensor<2xi64>) -> {image}"""


def compile_as_written(body: str, argument: str, result: str) -> pdop.Model:
    """Lowers first, which leaves the layout pass nothing to change."""
    text = f"func.func @f(%x: {argument}) -> {result} {{{body}\nreturn %y : {result}}}"
    module = ir.Module.parse(text)
    passes = "builtin.module(func.func(convert-pd-to-linalg{for-kernels}))"
    PassManager.parse(passes).run(module.operation)
    return pdop.compile(module, "linalg", threads=1)


def compile_transpose(pooling: Pooling, source: str, target: str) -> pdop.Model:
    argument, result = pooling.type(source), pooling.type(target)
    attributes = f"{{perm = {PERMUTATIONS[target]}}}"
    body = f"%y = pd_op.transpose %x {attributes} : ({argument}) -> {result}"
    return compile_as_written(body, argument, result)


def kernel_seconds(model: pdop.Model, shape: list[int | str], budget: float) -> float:
    x = np.random.default_rng(0).random(tuple(map(int, shape)), np.float32)
    end = time.perf_counter() + budget
    best = float("inf")
    while time.perf_counter() < end:
        best = min(best, sum(kernel.seconds for kernel in model.profile(x)))
    return best


def report(pooling: Pooling, transposes: dict[str, pdop.Model], budget: float) -> None:
    models = {
        layout: compile_as_written(
            pooling.write(layout), pooling.type(layout), pooling.type(layout)
        )
        for layout in PERMUTATIONS
    }
    for side in SIDES:
        pooled = -(-side // pooling.stride) if pooling.window else 1
        seconds = {
            layout: kernel_seconds(model, pooling.shape(layout, side), budget)
            for layout, model in models.items()
        }
        faster, slower = sorted(seconds, key=seconds.__getitem__)
        detour = kernel_seconds(transposes[faster], pooling.shape(slower, side), budget)
        if pooled > 1:
            shape = pooling.shape(faster, pooled)
            detour += kernel_seconds(transposes[slower], shape, budget)
        preferred = faster if seconds[faster] + detour < seconds[slower] else "neither"
        window = f"{pooling.window}/{pooling.stride}" if pooling.window else "global"
        times = (f"{t * 1e6:.1f}" for t in (seconds["NCHW"], seconds["NHWC"], detour))
        cells = [pooling.kind, window, pooling.channels, side, *times, preferred]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--seconds", type=float, default=0.03, help="time for each measurement"
    )
    budget = parser.parse_args().seconds
    print(f"{cpu_name()}, one thread, f32, generated kernels. Times are in µs.\n")
    print(
        "| Pooling | Window/stride | C | H = W | NCHW | NHWC | Transposes | Prefers |"
    )
    print("|---|---|--:|--:|--:|--:|--:|---|")
    with ir.Context():
        for channels in CHANNELS:
            poolings = [
                Pooling(kind, *window, channels)
                for kind, window in itertools.product(("max", "avg"), WINDOWS)
            ]
            transposes = {
                target: compile_transpose(poolings[0], source, target)
                for source, target in itertools.permutations(PERMUTATIONS)
            }
            for pooling in poolings:
                report(pooling, transposes, budget)


if __name__ == "__main__":
    main()
