"""Reports a model's FLOPs and memory from its symbolic shapes, without running it.

./dev exec python examples/cost_report.py [MODEL] [--input x=64x1x36x24]

FLOPs are those of convolutions and matrix products, with two for each multiplication.
Memory is for the ops as they are written; the compiler fuses many of them. What is
inside a branch or a loop counts once.
"""

import argparse
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from mlir import ir

import pdop
from pdop.dialects import pd_op

DIGITS = Path(__file__).parent / "digits/model"
FORWARD = pd_op.Conv2dOp, pd_op.DepthwiseConv2dOp, pd_op.Conv3dOp
TRANSPOSED = (
    pd_op.Conv2dTransposeOp,
    pd_op.DepthwiseConv2dTransposeOp,
    pd_op.Conv3dTransposeOp,
)

type Size = int | pdop.Extent


def product(extents: Sequence[Size]) -> Size:
    return math.prod(cast(Sequence[int], extents))


def flops_of(op: ir.OpView, shapes: pdop.Shapes) -> Size:
    if isinstance(op, FORWARD):
        return 2 * product(shapes[op.out]) * product(shapes[op.filter][1:])
    if isinstance(op, TRANSPOSED):
        return 2 * product(shapes[op.input]) * product(shapes[op.filter][1:])
    if isinstance(op, pd_op.MatmulOp):
        x = shapes[op.x]
        depth = x[-2] if op.transpose_x.value and len(x) > 1 else x[-1]
        return 2 * product(shapes[op.out]) * depth
    return 0


def bytes_of(value: ir.Value, shapes: pdop.Shapes) -> Size:
    return product(shapes[value]) * pdop.dtype_of(value).itemsize


def live_bytes(function: ir.OpView, shapes: pdop.Shapes) -> list[Size]:
    """For each op, the size of the tensors that exist while it runs, but constants."""
    live: dict[ir.Value, Size] = {}
    totals: list[Size] = []
    for op in reversed(list(pdop.walk(function))):
        for value in op.operands:
            if value not in live and pdop.constant_value(value) is None:
                live[value] = bytes_of(value, shapes)
        totals.append(sum(live.values()))
        blocks = [block for region in op.regions for block in region]
        for value in [*op.results, *(a for block in blocks for a in block.arguments)]:
            live.pop(value, None)
    return totals


def parse_input(text: str) -> tuple[str, list[int]]:
    name, _, shape = text.rpartition("=")
    return name, [int(extent) for extent in shape.split("x") if extent]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model", nargs="?", default=DIGITS)
    parser.add_argument(
        "--input", type=parse_input, action="append", metavar="NAME=SHAPE"
    )
    options = parser.parse_args()
    inputs = dict(options.input or [("x", [64, 1, 36, 24])])

    module = pdop.load(options.model)
    shapes = pdop.Shapes(module)

    def show(size: Size) -> str:
        number = shapes.evaluate(size, inputs)
        return "unknown" if number is None else f"{number:,}"

    total: Size = 0
    print(f"{'op':<26}{'FLOPs':>16}  formula")
    for op in pdop.walk(module):
        if (flops := flops_of(op, shapes)) != 0:
            print(f"{op.operation.name:<26}{show(flops):>16}  {flops}")
            total += flops

    weights = sum(array.nbytes for array in pdop.Weights(module).values())
    sizes = shapes.evaluate(live_bytes(module.body.operations[0], shapes), inputs)
    peak = max(size or 0 for size in sizes)
    print(f"\nTotal FLOPs: {show(total)}")
    print(f"Weights: {weights:,} bytes")
    print(f"Activations at their peak: {'at least ' * (None in sizes)}{peak:,} bytes")


if __name__ == "__main__":
    try:
        main()
    except pdop.Error as error:
        sys.exit(f"error: {error}")
