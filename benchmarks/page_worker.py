"""Reads each page that standard input names, and answers with a line of JSON.

usage: page_worker.py ENGINE MODELS
"""

import json
import os
import re
import sys
import time
from pathlib import Path

from children.read_with_toolkit import describe, load_rapidocr

ROLES = "Det", "Cls", "Rec"


def read_megabytes(field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def serve(engine: str, models: Path) -> None:
    if engine == "pdop":
        # All engines share an environment, since the release of OpenCV changes what is
        # read. This hides Paddle, which a user of PdOp would not install.
        from pdop._patching import patch, stand_in

        stand_in.install()
        patch()
    threads = int(os.environ["OMP_NUM_THREADS"])
    settings: dict[str, object] = {
        "Global.log_level": "error",
        "EngineConfig.onnxruntime.intra_op_num_threads": threads,
        "EngineConfig.openvino.inference_num_threads": threads,
    }
    for role in ROLES:
        settings[f"{role}.cpu_math_library_num_threads"] = threads
        settings[f"{role}.model_path"] = str(models / role.lower() / "inference.onnx")
    read = load_rapidocr(models, "paddle" if engine == "pdop" else engine, settings)
    for line in sys.stdin:
        start = time.perf_counter()
        lines = describe(read(line.strip()))
        result = {
            "seconds": time.perf_counter() - start,
            "lines": lines,
            "resident": read_megabytes("VmRSS"),
            "peak": read_megabytes("VmHWM"),
        }
        print(json.dumps(result), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1], Path(sys.argv[2]))
