"""Converts an ONNX file for MNN and for ncnn, in their environment."""

import importlib.util
import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from engines import Arrays

FILES = {"mnn": "model.mnn", "ncnn": "model.ncnn.param"}
NAMES_FILE = "model.json"


def list_names(onnx_file: Path) -> dict[str, list[str]]:
    """MNN does not keep the order of these. This runs where `onnx` is installed."""
    import onnx

    graph = onnx.load(onnx_file).graph
    return {
        "inputs": [argument.name for argument in graph.input],
        "outputs": [result.name for result in graph.output],
    }


def convert_for_mnn(onnx_file: Path, inputs: Arrays, folder: Path) -> None:
    # The command around this function installs a logger, and reports its use.
    from _tools import mnnconvert

    files = ["--modelFile", str(onnx_file), "--MNNModel", str(folder / FILES["mnn"])]
    mnnconvert(["mnnconvert", "-f", "ONNX", *files, "--keepInputFormat=1"])


def convert_for_ncnn(onnx_file: Path, inputs: Arrays, folder: Path) -> None:
    # Importing the package would need PyTorch, and its program does not.
    package = importlib.util.find_spec("pnnx")
    assert package and package.origin
    kinds = {"float32": "f32", "int64": "i64"}
    shapes = ",".join(
        json.dumps([1, *array.shape[1:]], separators=(",", ":"))
        + kinds[array.dtype.name]
        for array in inputs
    )
    shutil.copy(onnx_file, folder / "model.onnx")
    command = [str(Path(package.origin).with_name("pnnx")), "model.onnx"]
    subprocess.run([*command, f"inputshape={shapes}", "fp16=0"], cwd=folder)
    for file in folder.iterdir():
        if file.name not in (FILES["ncnn"], "model.ncnn.bin"):
            file.unlink()


CONVERTERS: dict[str, Callable[[Path, Arrays, Path], None]] = {
    "mnn": convert_for_mnn,
    "ncnn": convert_for_ncnn,
}


def convert(engine: str, onnx_file: Path, inputs: Arrays, folder: Path) -> None:
    CONVERTERS[engine](onnx_file, inputs, folder)
    if not (folder / FILES[engine]).exists():
        raise RuntimeError("its converter cannot translate the model")
