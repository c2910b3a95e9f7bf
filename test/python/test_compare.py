"""pd-run --compare."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from differing_models import case
from zoo import MODELS


@pytest.fixture
def run(tmp_path):
    def run(model, inputs, *flags, python=None):
        command = ["pd-run", model, *flags]
        command += ["--compare", python or os.environ["PDOP_PADDLE_PYTHON"]]
        for index, array in enumerate(inputs):
            np.save(tmp_path / f"{index}.npy", array)
            command += ["--input", f"x{index}={tmp_path}/{index}.npy"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    return run


@pytest.fixture
def exported(references):
    def find(name):
        reference = references.of_case(case.by_name[name], "static")
        return reference.directory, reference.runs[0].inputs

    return find


def test_a_model_that_matches(run, references, tmp_path):
    reference = MODELS["lenet"].reference(references)
    folder = shutil.copytree(reference.directory, tmp_path / 'my "模型\\')
    result = run(folder, reference.runs[0].inputs)
    assert (result.returncode, result.stderr) == (0, "")
    assert re.search(r"matches Paddle: error \S+ \(limit 1.0e-04\)\n$", result.stdout)


def test_names_the_first_op_that_differs(run, exported):
    result = run(*exported("cumsum/drifts"))
    assert (result.returncode, result.stderr) == (3, "")
    first, second, culprit = result.stdout.splitlines()[-3:]
    assert "differs from Paddle" in first
    assert "matches Paddle" in second
    assert re.fullmatch(
        r"First difference: op \d+, pd_op.cumsum, layer /Head/: error \S+ "
        r"\(limit 1.0e-04\) in \d+ of 200000 elements; \[0, \d+\] is [\d.]+, "
        r"but Paddle has [\d.]+",
        culprit,
    )


def test_tolerance_replaces_the_limit(run, exported):
    result = run(*exported("cumsum/drifts"), "--tolerance=10")
    assert result.returncode == 0, result.stdout + result.stderr


def test_names_an_op_that_differs_only_when_fused(run, exported):
    result = run(*exported("matmul+scale/fused"))
    assert (result.returncode, result.stderr) == (3, "")
    assert re.search(
        r"only when fused with earlier ops: op \d+, pd_op.scale: error inf "
        r".*, but Paddle has 0\n$",
        result.stdout,
    )


@pytest.mark.parametrize(
    ("python", "message"),
    [
        ("no-such-python", "cannot start no-such-python: No such file"),
        (sys.executable, "No module named 'paddle'"),
        ("true", "true could not run the model in Paddle: status 0"),
    ],
    ids=["absent", "without_paddle", "not_python"],
)
def test_a_python_that_will_not_do(python, message, run, exported):
    result = run(*exported("cumsum/drifts"), python=python)
    assert result.returncode == 1
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_refuses_mlir(run, exported, tmp_path):
    directory, inputs = exported("cumsum/drifts")
    module = tmp_path / "model.mlir"
    subprocess.check_call(["pd-translate", "--import-paddle", directory, "-o", module])
    result = run(module, inputs)
    assert result.returncode == 1
    assert "--compare needs a model that Paddle 3 exported" in result.stderr
