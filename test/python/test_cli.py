"""The pd-run command."""

import re
import subprocess

import ml_dtypes
import numpy as np
import pytest
from numpy.testing import assert_array_equal

RELU = """
func.func @model(%x: tensor<?x3xf32> {pd_op.name = "x"})
    -> (tensor<?x3xf32> {pd_op.name = "y"}) {
  %0 = "pd_op.relu"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32> loc("/Net/ReLU/")
  return %0 : tensor<?x3xf32>
}
"""

ECHO = """
func.func @model(%a: tensor<2xbf16> {pd_op.name = "a"},
                 %n: tensor<i64> {pd_op.name = "n"})
    -> (tensor<2xbf16> {pd_op.name = "file"}, tensor<i64> {pd_op.name = "file"},
        tensor<i64> {pd_op.name = "../n"}) {
  return %a, %n, %n : tensor<2xbf16>, tensor<i64>, tensor<i64>
}
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "relu.mlir").write_text(RELU)
    (tmp_path / "echo.mlir").write_text(ECHO)
    np.save("x.npy", np.float32([[-1, 0.5, 2]]))


def run(arguments):
    command = ["pd-run", *arguments.split()]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def output_of(arguments):
    result = run(arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_files_in_and_out():
    printed = output_of("relu.mlir --input x=x.npy --output out.npz --backend linalg")
    assert printed == "y: float32[1, 3] = [0, 0.5, 2]\n"
    with np.load("out.npz") as saved:
        assert_array_equal(saved["y"], np.float32([[0, 0.5, 2]]), strict=True)


def test_random_input_is_repeatable():
    printed = output_of("relu.mlir --random-input x=100x3")
    assert re.fullmatch(r"y: float32\[100, 3\], min 0, mean 0\.\d+, max \S+\n", printed)
    assert output_of("relu.mlir --random-input x=100x3") == printed


def test_dims_state_facts():
    arguments = "relu.mlir --dims x=N:min=2:multiple_of=2,3 --random-input x="
    assert output_of(arguments + "4x3").startswith("y: float32[4, 3]")
    assert "N must be a multiple of 2" in run(arguments + "3x3").stderr


def test_awkward_types_and_names():
    halves = np.array([1.5, -2], ml_dtypes.bfloat16)
    np.save("a.npy", halves)
    printed = output_of("echo.mlir --input a=a.npy --random-input n= --output out.npz")
    assert printed.startswith("file: bfloat16[2] = [1.5, -2]\nfile: int64[] = [")
    with np.load("out.npz") as saved:
        assert saved.files == ["file", "file_1", ".._n"]
        assert saved["file"].tobytes() == halves.tobytes()


def test_profile_and_benchmark():
    printed = output_of("relu.mlir --input x=x.npy --profile --benchmark --threads 1")
    assert re.search(
        r"(?m)^ +[\d.]+ +[\d.]+% +[\d.]+ +[\d.]+ +generated +.*/Net/ReLU/", printed
    )
    assert re.search(r"(?m)^median [\d.]+ ms, .*threads: 1\)$", printed)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent", "absent: no such file, folder or model stem"),
        ("relu.mlir", "input 'x' is missing; the model takes (x: float32[?, 3])"),
        ("relu.mlir --input x.npy", "expected NAME=FILE.npy, not 'x.npy'"),
        ("relu.mlir --input x=absent.npy", "absent.npy: No such file or directory"),
        ("relu.mlir --input x=relu.mlir", "relu.mlir: not a readable .npy file"),
        ("relu.mlir --input x=x.npy --random-input x=1x3", "input 'x' is given twice"),
        ("relu.mlir --random-input x=1,3", "expected NAME=SHAPE"),
        ("relu.mlir --random-input z=1x3", "there is no input 'z'"),
        ("relu.mlir --random-input x=1x4", "input 'x' must have shape [?, 3]"),
        (f"relu.mlir --random-input x={2**62}x3", "cannot make input 'x'"),
        ("relu.mlir --input x=x.npy --output no/out.npz", "no/out.npz: No such file"),
        ("relu.mlir --dims x", "expected NAME=DIM,DIM..., not 'x'"),
        ("relu.mlir --dims x=N:least=1,3", "expected a dimension such as"),
        ("relu.mlir --dims x=?", "so it needs 2 dims, not 1"),
        ("relu.mlir --dims x=1,3 --dims x=2,3", "--dims is given twice"),
        ("relu.mlir --backend gpu", "invalid choice: 'gpu'"),
        ("relu.mlir --threads 0", "threads must be"),
        ("relu.mlir --cpu abacus", "unknown CPU 'abacus'"),
    ],
)
def test_an_error_is_one_line(arguments, message):
    result = run(arguments)
    assert result.returncode in (1, 2)
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    assert line.startswith("pd-run: error: ")
    assert message in line
