"""Fuses each batch norm into the convolution before it, with a pattern in Python.

./dev exec python examples/custom_fusion.py [MODEL] [--shape 2 1 36 24]
"""

import argparse
import sys
from pathlib import Path

import numpy as np
from mlir import ir

import pdop
from pdop.dialects import pd_op

DIGITS = Path(__file__).parent / "digits/model"


@pdop.pattern(pd_op.BatchNormOp)
def fuse_batch_norm(norm: pd_op.BatchNormOp, rewriter: pdop.Rewriter) -> None:
    """batch_norm(conv(x, w)) is conv(x, w * k) + b, with a k and a b per channel."""
    conv = pdop.producer(norm.x, pd_op.Conv2dOp, pd_op.DepthwiseConv2dOp)
    if conv is None or len(pdop.users(conv)) > 1:
        return
    if conv.data_format != norm.data_format or None in (norm.scale, norm.bias):
        return
    if any(pdop.users(statistic) for statistic in norm.results[1:]):
        return
    operands = conv.filter, norm.mean, norm.variance, norm.scale, norm.bias
    arrays = [a for a in map(pdop.constant_value, operands) if a is not None]
    if len(arrays) < len(operands):
        return

    weights, mean, variance, scale, bias = arrays
    factor = scale / np.sqrt(variance + norm.epsilon.value)
    shift = (bias - mean * factor).astype(weights.dtype)
    if conv.data_format.value == "NCHW":
        shift = shift.reshape(-1, 1, 1)
    scaled = (weights * factor.reshape(-1, 1, 1, 1)).astype(weights.dtype)

    attributes = {entry.name: entry.attr for entry in conv.attributes}
    fused = pd_op.add(type(conv)(conv.input, scaled, **attributes), shift)
    # The old convolution and the old weights are now dead, and the driver erases them.
    rewriter.replace(norm, [fused, *[None] * (len(norm.results) - 1)])


def count_batch_norms(module: ir.Module) -> None:
    print(f"{len(list(pdop.walk(module, pd_op.BatchNormOp)))} batch norms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model", nargs="?", default=DIGITS, help="with one input")
    parser.add_argument("--shape", nargs="+", type=int, default=[2, 1, 36, 24])
    options = parser.parse_args()

    module = pdop.load(options.model)
    pdop.run_passes(
        module, [count_batch_norms, fuse_batch_norm, "canonicalize", count_batch_norms]
    )

    x = np.random.default_rng(0).random(options.shape, np.float32)
    fused = pdop.compile(module)(x)[0]
    original = pdop.compile(options.model)(x)[0]
    error = np.abs(fused - original).max()
    print(f"Largest difference from the unmodified model: {error:.1e}")
    return 0 if error < 1e-3 else 1


if __name__ == "__main__":
    sys.exit(main())
