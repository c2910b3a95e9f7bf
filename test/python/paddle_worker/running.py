"""Runs saved models on Paddle's plain CPU kernels."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import ml_dtypes
import numpy as np
import paddle

from harness.runs import Run, save_runs


def cpu_executor():
    return paddle.static.Executor(paddle.CPUPlace())


# Paddle's arrays spell bfloat16 as uint16.
def to_paddle(array):
    return array.view(np.uint16) if array.dtype == ml_dtypes.bfloat16 else array


def from_paddle(array):
    return array.view(ml_dtypes.bfloat16) if array.dtype == np.uint16 else array


def set_parameter(name, array):
    tensor = paddle.static.global_scope().var(name).get_tensor()
    tensor.set(to_paddle(array), paddle.CPUPlace())


@contextmanager
def loadable(model):
    """Paddle writes a NaN attribute as "NaN", but can read only "NAN"."""
    program = model / "inference.json"
    text = program.read_text() if program.exists() else ""
    if '"VD":"NaN"' not in text:
        yield model
        return
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(model, copy, dirs_exist_ok=True)
        respelt = text.replace('"VD":"NaN"', '"VD":"NAN"')
        Path(copy, "inference.json").write_text(respelt)
        yield Path(copy)


def run_once(model, inputs):
    """Loads the model anew, because an in-place op can change its parameters."""
    executor = cpu_executor()
    with loadable(model) as directory:
        program, names, results = paddle.static.load_inference_model(
            str(directory / "inference"), executor
        )
    feed = {name: to_paddle(a).copy() for name, a in zip(names, inputs, strict=True)}
    outputs = executor.run(program, feed=feed, fetch_list=results, return_numpy=False)
    return [from_paddle(np.array(output)) for output in outputs]


def run_model(directory, model, feeds):
    save_runs(directory, [Run(inputs, run_once(model, inputs)) for inputs in feeds])
