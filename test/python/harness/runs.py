"""The inputs and outputs of Paddle's runs of one program, and their files."""

from dataclasses import dataclass
from itertools import count, takewhile

import ml_dtypes
import numpy as np


@dataclass(frozen=True)
class Run:
    inputs: list[np.ndarray]
    outputs: list[np.ndarray]


def save_runs(directory, runs):
    for index, run in enumerate(runs):
        arrays = {f"input{i}": array for i, array in enumerate(run.inputs)}
        arrays |= {f"output{i}": array for i, array in enumerate(run.outputs)}
        np.savez(directory / f"run{index}.npz", **arrays)


def load_runs(directory):
    paths = (directory / f"run{index}.npz" for index in count())
    return [_load_run(path) for path in takewhile(lambda path: path.exists(), paths)]


def _load_run(path):
    with np.load(path) as archive:
        # NumPy's format stores bfloat16 as untyped bytes.
        arrays = {
            name: array.view(ml_dtypes.bfloat16) if array.dtype.kind == "V" else array
            for name, array in archive.items()
        }
    return Run(
        [array for name, array in arrays.items() if name.startswith("input")],
        [array for name, array in arrays.items() if name.startswith("output")],
    )
