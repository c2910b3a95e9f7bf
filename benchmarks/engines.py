"""Loads a model into each engine, set up for the lowest latency in f32.

The engines live in different environments, so each imports its library only when
it is asked for.
"""

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import NDArray

# Both libraries report their use over the network as soon as they are imported.
os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Arrays = Sequence[NDArray[Any]]
Run = Callable[[Arrays], Arrays]
# The inputs' shapes if they are fixed. An ONNX file then holds them already.
Shapes = Sequence[Sequence[int]] | None


class Engine(NamedTuple):
    """An imported library. `load` takes a model's file, threads and shapes."""

    version: str
    load: Callable[[Path, int, Shapes], Run]


def describe_checkout() -> str:
    """Names the commit that is measured, or gives "" outside a Git checkout."""
    command = [
        "git",
        "-C",
        str(Path(__file__).parent),
        "describe",
        "--always",
        "--dirty",
    ]
    try:
        return subprocess.check_output(command, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return ""


def list_inputs(program: Path) -> list[str]:
    ops = json.loads(program.read_text())["program"]["regions"][0]["blocks"][0]["ops"]
    return [
        attribute["AT"]["D"]
        for op in ops
        if op["#"] == "1.data"
        for attribute in op["A"]
        if attribute["N"] == "name"
    ]


def import_pdop(backend: str, cache: str) -> Engine:
    import pdop

    def load(program: Path, threads: int, shapes: Shapes) -> Run:
        dims = dict(zip(list_inputs(program), shapes, strict=True)) if shapes else {}
        model = pdop.compile(program, backend, threads, dims=dims, cache=cache)
        return lambda inputs: model(*inputs)

    return Engine(describe_checkout(), load)


def import_onnxruntime() -> Engine:
    import onnxruntime as ort

    def load(onnx_file: Path, threads: int, shapes: Shapes) -> Run:
        options = ort.SessionOptions()
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_ALL
        options.execution_mode = ort.ExecutionMode.ORT_SEQUENTIAL
        options.intra_op_num_threads = threads
        options.inter_op_num_threads = 1
        session = ort.InferenceSession(onnx_file, options, ["CPUExecutionProvider"])
        names = [argument.name for argument in session.get_inputs()]
        return lambda inputs: session.run(None, dict(zip(names, inputs, strict=True)))

    return Engine(ort.__version__, load)


def import_openvino() -> Engine:
    import openvino as ov

    core = ov.Core()
    # This loads the CPU plug-in, which is no part of compiling a model.
    core.get_property("CPU", "FULL_DEVICE_NAME")

    def load(onnx_file: Path, threads: int, shapes: Shapes) -> Run:
        settings = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_NUM_THREADS": threads,
            # Left alone, it picks bf16 or f16 on a CPU that has them.
            "INFERENCE_PRECISION_HINT": "f32",
        }
        model = core.compile_model(onnx_file, "CPU", settings)
        request = model.create_infer_request()
        return lambda inputs: request.infer(
            list(inputs), share_inputs=True, share_outputs=True
        ).to_tuple()

    return Engine(ov.__version__.partition("-")[0], load)


def import_paddle(onednn: bool) -> Engine:
    import paddle

    def load(program: Path, threads: int, shapes: Shapes) -> Run:
        weights = program.with_suffix(".pdiparams")
        config = paddle.inference.Config(str(program), str(weights))
        config.disable_gpu()
        config.disable_glog_info()
        config.set_cpu_math_library_num_threads(threads)
        if onednn:
            config.enable_mkldnn()
            config.set_optimization_level(3)
        else:
            config.disable_mkldnn()
        predictor = paddle.inference.create_predictor(config)
        feeds = list(map(predictor.get_input_handle, predictor.get_input_names()))
        fetches = predictor.get_output_names()

        def run(inputs: Arrays) -> Arrays:
            for feed, array in zip(feeds, inputs, strict=True):
                feed.copy_from_cpu(array)
            predictor.run()
            return [predictor.get_output_handle(name).copy_to_cpu() for name in fetches]

        return run

    return Engine(paddle.__version__, load)


IMPORTERS: dict[str, Callable[..., Engine]] = {
    "pdop": import_pdop,
    "onnxruntime": import_onnxruntime,
    "openvino": import_openvino,
    "paddle": import_paddle,
}
