"""Checks that each `pd_op` pass, and a whole compilation, takes linear time.

Run it as `./dev exec python benchmarks/pass_scaling.py`. It fails if ten times the
ops take over 15 times as long.
"""

import argparse
import sys
import time

from mlir import ir
from mlir.passmanager import PassManager

import pdop

GROWTH = 10
LIMIT = 15

FOLDED = "canonicalize,pd-fold-shapes,pd-decompose{early},canonicalize"
LAID_OUT = f"{FOLDED},pd-fold-weights,pd-auto-layout,canonicalize"
# Each pass, and those that give it the input that it has in the pipeline.
PASSES = {
    "pd-decompose": "",
    "pd-infer-symbolic-shapes": "",
    "pd-reify-shapes": "",
    "pd-fold-shapes": "",
    "pd-fold-weights": FOLDED,
    "pd-auto-layout": f"{FOLDED},pd-fold-weights",
    "pd-fuse": LAID_OUT,
    "convert-pd-to-onednn": LAID_OUT,
    "convert-pd-to-linalg": LAID_OUT,
}

TYPES = """
!image = tensor<?x4x?x?xf32>
!rows = tensor<?x4x?xf32>
!filter = tensor<4x4x3x3xf32>
!vector = tensor<4xf32>
"""

# A residual convolution, then a softmax over all pixels that needs a shape tensor.
LAYER = """
  %w{i} = pd_op.constant dense<{i}.5> : !filter
  %c{i} = pd_op.constant dense<{i}.25> : !vector
  %conv{i} = pd_op.conv2d %x{i}, %w{i} {{paddings = [1, 1]}}
      : (!image, !filter) -> !image
  %norm{i}:6 = pd_op.batch_norm %conv{i}, %c{i}, %c{i} {{is_test = true}}
      : (!image, !vector, !vector)
      -> (!image, !vector, !vector, !vector, !vector, tensor<?xui8>)
  %act{i} = pd_op.hardswish %norm{i}#0 : (!image) -> !image
  %sum{i} = pd_op.add %act{i}, %x{i} : (!image, !image) -> !image
  %flat{i} = pd_op.flatten %sum{i} {{start_axis = 2, stop_axis = 3}} : (!image) -> !rows
  %soft{i} = pd_op.softmax %flat{i} : (!rows) -> !rows
  %shape{i} = pd_op.shape64 %sum{i} : (!image) -> tensor<4xi64>
  %x{next} = pd_op.reshape %soft{i}, %shape{i} : (!rows, tensor<4xi64>) -> !image
"""
OPS_PER_LAYER = LAYER.count("pd_op.")


def write_model(layers: int) -> str:
    body = "".join(LAYER.format(i=i, next=i + 1) for i in range(layers))
    signature = "func.func @model(%x0: !image) -> !image"
    return f"{TYPES}{signature} {{{body}  return %x{layers} : !image\n}}"


def run_passes(module: ir.Operation, passes: str) -> float:
    manager = PassManager.parse(f"builtin.module(func.func({passes}))")
    manager.enable_verifier(False)
    start = time.perf_counter()
    manager.run(module)
    return time.perf_counter() - start


def prepare_input(layers: int, passes: str) -> ir.Module:
    module = ir.Module.parse(write_model(layers))
    if passes:
        run_passes(module.operation, passes)
    return module


def measure(name: str, layers: int, repeats: int) -> tuple[float, float]:
    """The best times at both sizes, which take turns so that drift hits both."""
    inputs = [prepare_input(size, PASSES[name]) for size in (layers, layers * GROWTH)]
    times = [
        [run_passes(module.operation.clone(ip=False), name) for module in inputs]
        for _ in range(repeats)
    ]
    return min(small for small, _ in times), min(large for _, large in times)


def measure_compiling(layers: int) -> float:
    module = ir.Module.parse(write_model(layers))
    start = time.perf_counter()
    pdop.compile(module, cache=False)
    return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=1000, help="in the smaller program")
    parser.add_argument("--repeats", type=int, default=5, help="runs at each size")
    options = parser.parse_args()
    layers = options.ops // OPS_PER_LAYER
    if layers < 1 or options.repeats < 1:
        parser.error(f"give at least {OPS_PER_LAYER} ops and one repeat")

    ops = layers * OPS_PER_LAYER
    print(f"| Pass | {ops} ops, ms | {ops * GROWTH} ops, ms | Ratio |")
    print("|---|--:|--:|--:|")
    ratios = []
    for name in [*PASSES, "pdop.compile"]:
        with ir.Context() as context:
            context.enable_multithreading(False)
            if name in PASSES:
                small, large = measure(name, layers, options.repeats)
            else:
                small, large = map(measure_compiling, (layers, layers * GROWTH))
        ratios.append(large / small)
        cells = (f"{x:.1f}" for x in (small * 1e3, large * 1e3, ratios[-1]))
        title = f"--{name}" if name in PASSES else name
        print(f"| `{title}` | {' | '.join(cells)} |", flush=True)
    return 0 if max(ratios) <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
