"""Folds scalar factors and addends into the convolutions before them.

ONNX Runtime would do so itself, but Paddle's scalars have the shape [1], which its
patterns do not expect. It then cannot fuse the activations that follow.
"""

from collections import Counter
from pathlib import Path
from typing import Any


def fold_scalars(graph: Any) -> None:
    from onnx import numpy_helper

    constants = {tensor.name: tensor for tensor in graph.initializer}
    uses = Counter(name for node in graph.node for name in node.input)
    uses.update(output.name for output in graph.output)
    # Those whose weights, bias and result serve nothing else, by their result.
    convolutions = {
        node.output[0]: node
        for node in graph.node
        if node.op_type == "Conv"
        and len(node.input) == 3
        and all(name in constants and uses[name] == 1 for name in node.input[1:])
    }

    for node in [node for node in graph.node if node.op_type in ("Add", "Mul")]:
        result, operand = sorted(node.input, key=constants.__contains__)
        if result not in convolutions or uses[result] != 1 or operand not in constants:
            continue
        scalar = numpy_helper.to_array(constants[operand])
        if scalar.shape != (1,):
            continue
        convolution = convolutions[node.output[0]] = convolutions.pop(result)
        for name in convolution.input[1 if node.op_type == "Mul" else 2 :]:
            array = numpy_helper.to_array(constants[name])
            folded = array * scalar if node.op_type == "Mul" else array + scalar
            constants[name].CopyFrom(numpy_helper.from_array(folded, name))
        convolution.output[0] = node.output[0]
        graph.node.remove(node)


def tune_for_onnxruntime(plain: Path, tuned: Path) -> None:
    """With nothing to fold, `tuned` is the same file as `plain`."""
    import onnx
    import onnxruntime as ort

    # This level folds constants and biases, in ways that suit any CPU.
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(tuned)
    ort.InferenceSession(plain, options, ["CPUExecutionProvider"])
    model = onnx.load(tuned)
    count = len(model.graph.node)
    fold_scalars(model.graph)
    if len(model.graph.node) < count:
        onnx.save(model, tuned)
    else:
        tuned.unlink()
        tuned.hardlink_to(plain)
