# ruff: noqa: F821 (lit provides `config`)
import os
import sys
from pathlib import Path

import lit.formats

source, build, llvm = map(
    Path, (config.pdop_source_dir, config.pdop_binary_dir, config.llvm_prefix)
)

config.name = "PdOp"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "python", "unit"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

tool_folders = [build / "bin", llvm / "bin", llvm / "libexec/llvm"]
config.environment["PATH"] = os.pathsep.join(
    [*map(str, tool_folders), config.environment["PATH"]]
)
config.environment["PYTHONPATH"] = str(build / "python")
config.environment["PDOP_CACHE_LIMIT"] = "0"
config.environment["PDOP_VERIFY_PASSES"] = "1"

libraries = [
    build / "lib/libpd_runtime.so",
    llvm / "lib/libmlir_runner_utils.so",
    llvm / "lib/libmlir_c_runner_utils.so",
]
config.substitutions += [
    ("%draw_weights", f"%python {source}/test/Codegen/Inputs/draw_weights.py"),
    ("%python", sys.executable),
    ("%staggered_bands", str(build / "lib/libstaggered_bands.so")),
    ("%examples", str(source / "examples")),
    (
        "%run",
        "mlir-cpu-runner -O2 -entry-point-result=void -shared-libs="
        + ",".join(map(str, libraries)),
    ),
]
