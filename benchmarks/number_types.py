"""Times the int8, bf16 and f16 twins of two classifiers beside their f32 forms.

Only the speed is compared. The tests check the results of each type.
"""

import argparse
import contextlib
import os
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
import quantised
from cache import cached
from machine import cpu_name
from measurement import translate_to_onnx
from report import format_milliseconds, format_table
from worker import Worker
from workloads import NAMED

import pdop

MODELS = ("resnet50", "mobilenet_v2")
HALVES: dict[str, Any] = {"bf16": ml_dtypes.bfloat16, "f16": np.float16}
CLASSES = 1000
THREADS = 2


def quantise(python: str, tool: str, source: object) -> Path:
    script = Path(quantised.__file__)

    def fill(folder: Path) -> None:
        # ONNX Runtime has a module of the same name as one beside the script.
        command = [python, "-P", str(script), tool, str(source), str(folder)]
        subprocess.run(command, check=True, capture_output=True)

    return cached("quantised", [script, tool, str(source)], fill)


def convert_to_half(program: Path, half: str, file: Path) -> None:
    """Paddle's CPU build cannot trace such a model, so its text is rewritten."""

    pdop.save(pdop.load(program), file)
    code, mark, resources = file.read_text().partition("{-#")
    # The other vectors belong to norms, which keep them in f32.
    code = re.sub(rf"<((?:[\d?]+x){{2,}}|{CLASSES}x)f32>", rf"<\1{half}>", code)
    names = re.findall(rf"dense_resource<(\S+)> : tensor<\S+x{half}>", code)

    def narrow(resource: re.Match[str]) -> str:
        start, name, digits = resource.groups()
        if name not in names:
            return resource[0]
        weights = np.frombuffer(bytes.fromhex(digits), np.float32)
        return start + weights.astype(HALVES[half]).tobytes().hex()

    # A resource starts with four bytes that give its alignment.
    resources = re.sub(r'(?m)^( *(\S+): "0x\w{8})(\w+)', narrow, resources)
    file.write_text(code + mark + resources)


def compare(name: str, scratch: Path, rounds: int) -> dict[str, float]:
    peers = os.environ["PDOP_PEERS_PYTHON"]
    (program,) = NAMED[name]().programs
    twins = quantise(os.environ["PDOP_PADDLE2_PYTHON"], "paddle", name)
    picture = scratch / "f32.npz"
    np.savez(picture, quantised.PICTURE)
    onnx_file = translate_to_onnx(program, picture, True, peers) / "openvino.onnx"
    onnx_file = quantise(os.environ["PDOP_QUANTISER_PYTHON"], "onnx", onnx_file)
    onnx_file /= "int8.onnx"

    ours = {"f32": program, "int8": twins / "int8.pdmodel"}
    for half in HALVES:
        ours[half] = scratch / f"{half}.mlir"
        convert_to_half(program, half, ours[half])
    options = {"backend": "auto", "precision": "f32", "cache": False}
    contenders = [
        *(
            (f"PdOp {kind}", sys.executable, "pdop", options, ours[kind])
            for kind in ours
        ),
        ("ONNX Runtime int8", peers, "onnxruntime", {}, onnx_file),
        ("OpenVINO int8", peers, "openvino", {}, onnx_file),
    ]
    with contextlib.ExitStack() as stack:
        workers = {}
        for title, python, library, settings, file in contenders:
            worker = workers[title] = stack.enter_context(Worker(python, THREADS))
            worker.call("import_engine", library, settings)
            worker.call("load", file, THREADS, None)
        turns = [
            [
                statistics.median(worker.call("time_runs", (0, picture), 0.1))
                for worker in workers.values()
            ]
            for _ in range(rounds)
        ]
    return dict(zip(workers, np.median(turns, axis=0), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench types", description=__doc__)
    parser.add_argument("--rounds", type=int, default=15, help="default: 15")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory(prefix="pdop-bench-") as scratch:
        times = {name: compare(name, Path(scratch), rounds) for name in MODELS}
    rows = [
        [title, *(format_milliseconds(times[name][title]) for name in MODELS)]
        for title in times[MODELS[0]]
    ]
    print(f"{cpu_name()}, {THREADS} threads")
    print(format_table([["Time, ms", *MODELS], *rows]))


if __name__ == "__main__":
    main()
