"""Runs MLIR with upstream's tools, which know nothing of PdOp."""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
from mlir import ir

PASSES = [
    "--convert-shape-constraints",
    "--canonicalize",
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops "
    "function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops",
    "--memref-expand",
    "--expand-strided-metadata",
    "--lower-affine",
    "--arith-expand",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]
ELEMENTS = {"float32": "f32", "int64": "i64"}
PRINTERS = {"f32": "printMemrefF32", "index": "printMemrefInd"}


def _write_main(kind, inputs):
    """Calls `@model`, which has the type `kind`, and prints its results."""
    lines = []
    for i, (array, declared) in enumerate(zip(inputs, kind.inputs, strict=True)):
        shape = "".join(f"{extent}x" for extent in array.shape)
        static = f"tensor<{shape}{ELEMENTS[array.dtype.name]}>"
        lines += [
            f'%data{i} = arith.constant dense<"0x{array.tobytes().hex()}"> : {static}',
            f"%input{i} = tensor.cast %data{i} : {static} to {declared}",
        ]
    arguments = ", ".join(f"%input{i}" for i in range(len(inputs)))
    lines.append(f"%out:{len(kind.results)} = call @model({arguments}) : {kind}")
    for i, result in enumerate(kind.results):
        element = str(result.element_type)
        lines += [
            f"%any{i} = tensor.cast %out#{i} : {result} to tensor<*x{element}>",
            f"call @{PRINTERS[element]}(%any{i}) : (tensor<*x{element}>) -> ()",
        ]
    printers = "".join(
        f"func.func private @{name}(tensor<*x{element}>)\n"
        for element, name in PRINTERS.items()
    )
    return "func.func @main() {\n" + "\n".join(lines) + "\nreturn }\n" + printers


def _read_tensors(text):
    tensors = []
    pattern = r"sizes = \[([^\]]*)\] strides = \[[^\]]*\] data =([^U]*)"
    for sizes, data in re.findall(pattern, text):
        numbers = np.array(re.findall(r"[^][\s,]+", data), np.float32)
        tensors.append(numbers.reshape([int(n) for n in re.findall(r"\d+", sizes)]))
    return tensors


def run_upstream(path, inputs):
    """The results of a file's function `model`, as `float32`.

    Raises CalledProcessError, whose `output` has the message of a failed assertion.
    """
    with ir.Context():
        module = ir.Module.parse(Path(path).read_bytes())
        (model,) = module.body.operations
        declaration = f"func.func private @model{model.type}"
        main = ir.Module.parse(_write_main(model.type, inputs) + declaration)
        for function in list(main.body.operations)[:-1]:
            module.body.append(function)
        program = Path(path).with_name("program.mlirbc")
        with program.open("wb") as file:
            module.operation.write_bytecode(file)
    lowered = program.with_name("lowered.mlirbc")
    subprocess.run(
        ["mlir-opt", program, *PASSES, "--emit-bytecode", "-o", lowered], check=True
    )
    folder = Path(os.environ["CONDA_PREFIX"], "lib")
    libraries = [f"{folder}/libmlir_{kind}runner_utils.so" for kind in ("", "c_")]
    flags = ["-O2", "-entry-point-result=void", f"-shared-libs={','.join(libraries)}"]
    # A failed assertion aborts, and would lose what is still in the buffer.
    command = ["stdbuf", "-oL", "mlir-cpu-runner", *flags, lowered]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return _read_tensors(printed)
