"""Runs the schedules of another CPU on the host, whose instructions LLVM then uses."""

import re
import subprocess

import pdop

STAGES = ("algebra", "fusion", "buffers", "bands", "schedule", "emit")


def _take_and_return_tensors(text):
    """Gives `@model` the signature that `pdop.compile` needs."""

    def as_tensors(types):
        return types.replace("memref<", "tensor<")

    start = re.search(r"func\.func @model\(.*\n", text)
    end = re.compile(r"^    return (.*) : (.*)\n", re.MULTILINE).search(
        text, start.end()
    )
    arguments = "".join(
        f"%arg{index} = bufferization.to_memref %input{index} read_only : {kind}\n"
        for index, kind in re.findall(r"%arg(\d+): (memref<\w*[^>]*>)", start[0])
    )
    results = list(enumerate(zip(end[1].split(", "), end[2].split(", "), strict=True)))
    return "".join(
        [
            text[: start.start()],
            as_tensors(start[0]).replace("%arg", "%input"),
            arguments,
            text[start.end() : end.start()],
            *(
                f"%output{index} = bufferization.to_tensor {value} "
                f"restrict writable : {kind}\n"
                for index, (value, kind) in results
            ),
            "return " + ", ".join(f"%output{index}" for index, _ in results),
            f" : {as_tensors(end[2])}\n",
            text[end.end() :],
        ]
    )


def compile_with_schedules(module, cpu, folder, precision="f32"):
    file = folder / "model.mlir"
    pdop.save(module, file)
    passes = [
        "--pd-assert-shapes",
        "--pd-graph-pipeline",
        "--convert-pd-to-linalg=for-kernels",
        *(f"--pd-{stage}-pipeline=cpu={cpu} precision={precision}" for stage in STAGES),
    ]
    text = subprocess.check_output(["pd-opt", file, *passes], text=True)
    file.write_text(_take_and_return_tensors(text))
    return pdop.compile(file, "linalg")
