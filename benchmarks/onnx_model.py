"""Converts a Paddle model to ONNX, and counts its FLOPs, in the peers' environment."""

import hashlib
import math
import tempfile
from importlib import metadata
from pathlib import Path
from typing import Any

from engines import Arrays

# The first opset with LayerNormalization, which the engines then need not find.
OPSET = 17
COUNTED_OPS = {"Conv", "ConvTranspose", "MatMul", "Gemm"}


def convert(program: Path, cache: Path) -> Path:
    """Returns the ONNX file, which is named after everything that decides it."""
    weights = program.with_suffix(".pdiparams")
    key = hashlib.sha256(f"{metadata.version('paddle2onnx')} {OPSET}".encode())
    for source in (program, weights):
        key.update(source.read_bytes())
    converted = cache / f"{key.hexdigest()[:24]}.onnx"
    if converted.exists():
        return converted

    import paddle2onnx

    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        unfinished = Path(folder, converted.name)
        # The default optimiser runs pip unasked, and only folds constants, as both
        # engines do when they load the model.
        paddle2onnx.export(
            str(program), str(weights), str(unfinished), OPSET, optimize_tool=None
        )
        unfinished.replace(converted)
    return converted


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
