"""Converts a Paddle model to ONNX, and counts its FLOPs, in the peers' environment."""

import math
from pathlib import Path
from typing import Any

from engines import Arrays
from onnx_tuning import tune_for_onnxruntime

# The first opset with LayerNormalization, which the engines then need not find.
OPSET = 17
COUNTED_OPS = {"Conv", "ConvTranspose", "MatMul", "Gemm"}


def convert(program: Path, inputs: Arrays, is_static: bool, folder: Path) -> None:
    """Writes a file for each engine, and the FLOPs of a call on `inputs`."""
    import onnx
    import paddle2onnx

    plain = folder / "openvino.onnx"
    weights = program.with_suffix(".pdiparams")
    # The default optimiser runs pip unasked, and only folds constants, as both
    # engines do when they load the model.
    paddle2onnx.export(
        str(program), str(weights), str(plain), OPSET, optimize_tool=None
    )
    if is_static:
        model = onnx.load(plain)
        for argument, array in zip(model.graph.input, inputs, strict=True):
            dims = argument.type.tensor_type.shape.dim
            for dim, extent in zip(dims, array.shape, strict=True):
                dim.dim_value = extent
        onnx.save(model, plain)
    tune_for_onnxruntime(plain, folder / "onnxruntime.onnx")
    (folder / "flops.json").write_text(str(count_flops(plain, inputs)))


def multiply_adds(node: Any, shapes: dict[str, list[int]]) -> int:
    x, weight = shapes[node.input[0]], shapes[node.input[1]]
    result = shapes[node.output[0]]
    if node.op_type == "Conv":
        return math.prod(result) * math.prod(weight[1:])
    if node.op_type == "ConvTranspose":
        return math.prod(x) * math.prod(weight[1:])
    if node.op_type == "Gemm":
        return math.prod(x) * result[1]
    return math.prod(result) * x[-1]


def count_flops(onnx_file: Path, inputs: Arrays) -> int:
    """Counts the FLOPs of the convolutions and matmuls outside control flow.

    Shape inference gives up on sizes that the model computes, so the model is run.
    """
    import onnx
    import onnxruntime as ort

    model = onnx.load(onnx_file)
    graph = model.graph
    counted = [node for node in graph.node if node.op_type in COUNTED_OPS]
    if not counted:
        return 0
    probes = {
        value: f"shape of {value}"
        for node in counted
        for value in (*node.input[:2], node.output[0])
    }
    for value, probe in probes.items():
        graph.node.append(onnx.helper.make_node("Shape", [value], [probe]))
        graph.output.append(onnx.ValueInfoProto(name=probe))

    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = ort.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    names = [argument.name for argument in session.get_inputs()]
    extents = session.run(list(probes.values()), dict(zip(names, inputs, strict=True)))
    shapes = {
        value: shape.tolist() for value, shape in zip(probes, extents, strict=True)
    }
    return 2 * sum(multiply_adds(node, shapes) for node in counted)
