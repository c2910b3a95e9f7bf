"""Loads a model into each engine, set up for the lowest latency.

The engines live in different environments, so each imports its library only when
it is asked for.
"""

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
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


def narrow_integers(array: NDArray[Any]) -> NDArray[Any]:
    return array.astype(np.int32) if array.dtype == np.int64 else array


def import_pdop(backend: str, precision: str, cache: str) -> Engine:
    import pdop

    def load(program: Path, threads: int, shapes: Shapes) -> Run:
        dims = dict(zip(list_inputs(program), shapes, strict=True)) if shapes else {}
        model = pdop.compile(
            program, backend, threads, precision=precision, dims=dims, cache=cache
        )
        types = [spec.dtype for spec in model.inputs]
        return lambda inputs: model(*map(np.asarray, inputs, types))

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


def import_openvino(forces_f32: bool = True) -> Engine:
    import openvino as ov

    core = ov.Core()
    # This loads the CPU plug-in, which is no part of compiling a model.
    core.get_property("CPU", "FULL_DEVICE_NAME")

    def load(onnx_file: Path, threads: int, shapes: Shapes) -> Run:
        settings = {"PERFORMANCE_HINT": "LATENCY", "INFERENCE_NUM_THREADS": threads}
        if forces_f32:
            # Left alone, it picks bf16 or f16 on a CPU that has them.
            settings["INFERENCE_PRECISION_HINT"] = "f32"
        model = core.compile_model(onnx_file, "CPU", settings)
        request = model.create_infer_request()
        return lambda inputs: request.infer(
            list(inputs), share_inputs=True, share_outputs=True
        ).to_tuple()

    return Engine(ov.__version__.partition("-")[0], load)


def import_mnn() -> Engine:
    import MNN

    def load(file: Path, threads: int, shapes: Shapes) -> Run:
        names = json.loads(file.with_suffix(".json").read_text())
        network = MNN.Interpreter(str(file))
        session = network.createSession({"numThread": threads, "precision": "high"})
        feeds = [network.getSessionInput(session, name) for name in names["inputs"]]
        for feed, shape in zip(feeds, shapes or (), strict=True):
            network.resizeTensor(feed, tuple(shape))
        network.resizeSession(session)
        fetches = [network.getSessionOutput(session, name) for name in names["outputs"]]

        def wrap(array: NDArray[Any]) -> Any:
            kind = MNN.Halide_Type_Float if array.dtype == "f4" else MNN.Halide_Type_Int
            return MNN.Tensor(array.shape, kind, array, MNN.Tensor_DimensionType_Caffe)

        hosts = [wrap(np.zeros(fetch.getShape(), np.float32)) for fetch in fetches]

        def run(inputs: Arrays) -> Arrays:
            for feed, array in zip(feeds, inputs, strict=True):
                feed.copyFrom(wrap(narrow_integers(array)))
            network.runSession(session)
            for fetch, host in zip(fetches, hosts, strict=True):
                fetch.copyToHostTensor(host)
            return [host.getNumpyData() for host in hosts]

        return run

    return Engine(MNN.version(), load)


def import_ncnn() -> Engine:
    import ncnn

    def load(file: Path, threads: int, shapes: Shapes) -> Run:
        network = ncnn.Net()
        network.opt.num_threads = threads
        for option in (
            "fp16_packed",
            "fp16_storage",
            "fp16_arithmetic",
            "bf16_storage",
        ):
            setattr(network.opt, f"use_{option}", False)
        if network.load_param(str(file)) or network.load_model(
            str(file.with_suffix(".bin"))
        ):
            raise RuntimeError("it cannot load what pnnx made of the model")
        names = sorted(network.output_names())

        def run_item(item: Arrays) -> Arrays:
            with network.create_extractor() as extractor:
                for index, array in enumerate(item):
                    extractor.input(f"in{index}", ncnn.Mat(array).clone())
                return [np.array(extractor.extract(name)[1]) for name in names]

        # Its tensors have no axis for a batch.
        def run(inputs: Arrays) -> Arrays:
            items = map(run_item, zip(*map(narrow_integers, inputs), strict=True))
            return [
                np.stack(parts) if len(parts) > 1 else parts[0][np.newaxis]
                for parts in zip(*items, strict=True)
            ]

        return run

    return Engine(ncnn.__version__, load)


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
    "mnn": import_mnn,
    "ncnn": import_ncnn,
    "paddle": import_paddle,
}
