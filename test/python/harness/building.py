"""Models written with the op classes, for tests whose reference is not Paddle."""

import numpy as np
from mlir import ir
from mlir.dialects import func

import pdop  # noqa: F401 (registers the dialect)

_ELEMENTS = {
    "bfloat16": "bf16",
    "float16": "f16",
    "float32": "f32",
    "float64": "f64",
    "int32": "i32",
    "int64": "i64",
}


def build_module(function, *shapes, dtype="float32"):
    """Traces `function` on inputs of these shapes, in which None is dynamic."""

    def make_type(shape):
        extents = "".join(f"{'?' if extent is None else extent}x" for extent in shape)
        return ir.Type.parse(f"tensor<{extents}{_ELEMENTS[np.dtype(dtype).name]}>")

    with ir.Context() as context, ir.Location.unknown():
        context.enable_multithreading(False)
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            func.FuncOp.from_py_func(*map(make_type, shapes), name="model")(function)
    return module
