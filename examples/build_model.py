"""Builds an attention layer from nothing, compiles it, and checks it against NumPy.

./dev exec python examples/build_model.py [--save attention.mlirbc] [--draw graph.svg]
"""

import argparse
import math
import sys

import numpy as np
from mlir import ir
from mlir.dialects import func
from numpy.typing import NDArray

import pdop
from pdop.dialects import pd_op

WIDTH = 32

type Array = NDArray[np.float32]


def build(weights: dict[str, Array]) -> ir.Module:
    with ir.Context(), ir.Location.name("attention"):
        module = ir.Module.create()
        dynamic = ir.ShapedType.get_dynamic_size()
        tokens = ir.RankedTensorType.get([dynamic, dynamic, WIDTH], ir.F32Type.get())

        def model(x: ir.Value) -> ir.Value:
            query, key, value = (
                pd_op.matmul(x, pd_op.parameter(name, weights[name]))
                for name in ("query", "key", "value")
            )
            scores = pd_op.matmul(query, key, transpose_y=True)
            shares = pd_op.softmax(pd_op.divide(scores, math.sqrt(WIDTH)), axis=-1)
            return pd_op.add(x, pd_op.matmul(shares, value))

        with ir.InsertionPoint(module.body):
            function = func.FuncOp.from_py_func(tokens)(model).func_op
        function.arg_attrs = [ir.DictAttr.get({"pd_op.name": ir.StringAttr.get("x")})]
    return module


def reference(weights: dict[str, Array], x: Array) -> Array:
    query, key, value = (x @ weights[name] for name in ("query", "key", "value"))
    scores = np.exp(query @ key.transpose(0, 2, 1) / math.sqrt(WIDTH))
    return np.asarray(x + scores / scores.sum(-1, keepdims=True) @ value)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--save", metavar="FILE", help="as .mlir or .mlirbc")
    parser.add_argument("--draw", metavar="FILE", help="as .dot, .svg, .png or .pdf")
    options = parser.parse_args()

    random = np.random.default_rng(0)
    weights = {
        name: random.normal(0, 0.2, (WIDTH, WIDTH)).astype(np.float32)
        for name in ("query", "key", "value")
    }
    module = build(weights)
    print(pdop.dump(module))
    if options.save:
        pdop.save(module, options.save)
    if options.draw:
        pdop.draw(module, options.draw)

    model = pdop.compile(module)
    errors = []
    for shape in (1, 7, WIDTH), (3, 50, WIDTH):
        x = random.standard_normal(shape, np.float32)
        errors.append(np.abs(model(x=x)[0] - reference(weights, x)).max())
        print(f"Largest difference from NumPy for {shape}: {errors[-1]:.1e}")
    return 0 if all(error < 1e-4 for error in errors) else 1


if __name__ == "__main__":
    sys.exit(main())
