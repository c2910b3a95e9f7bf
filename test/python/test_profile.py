"""What a profile counts, and how pd-run shows it."""

import json
import subprocess

import numpy as np
import pytest
from mlir import ir

import pdop

MATMUL = """
func.func @model(%x: tensor<?x5xf32>, %w: tensor<5x7xf32>) -> tensor<?x7xf32> {
  %0 = pd_op.matmul %x, %w : (tensor<?x5xf32>, tensor<5x7xf32>) -> tensor<?x7xf32>
  return %0 : tensor<?x7xf32>
}
"""

CONVOLUTION = """
func.func @model(%x: tensor<1x4x?x?xf32>, %w: tensor<4x4x3x3xf32>)
    -> tensor<1x4x?x?xf32> {
  %0 = pd_op.conv2d %x, %w
      : (tensor<1x4x?x?xf32>, tensor<4x4x3x3xf32>) -> tensor<1x4x?x?xf32>
  return %0 : tensor<1x4x?x?xf32>
}
"""

ODD_NAME = r"""
func.func @model(%x: tensor<8xf32> {pd_op.name = "x"}) -> tensor<8xf32> {
  %0 = pd_op.sqrt %x : (tensor<8xf32>) -> tensor<8xf32> loc("/a\22\\\0A\1B[2J/")
  return %0 : tensor<8xf32>
}
"""


def profile(text, backend, *shapes):
    model = pdop.compile(ir.Module.parse(text, ir.Context()), backend)
    return model.profile(*(np.ones(shape, np.float32) for shape in shapes))


def run(tmp_path, *flags):
    (tmp_path / "model.mlir").write_text(ODD_NAME)
    command = ["pd-run", "model.mlir", "--random-input", "x=8", *flags]
    return subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("backend", ["linalg", "onednn"])
@pytest.mark.parametrize("rows", [3, 11])
def test_counts_follow_the_shapes(backend, rows):
    (kernel,) = profile(MATMUL, backend, (rows, 5), (5, 7))
    assert kernel.flops == 2 * rows * 5 * 7
    assert kernel.bytes == 4 * (rows * 5 + 5 * 7 + rows * 7)
    assert kernel.gflops_per_second == kernel.flops / kernel.seconds / 1e9


@pytest.mark.parametrize("backend", ["linalg", "onednn"])
def test_kernels_follow_one_another(backend):
    kernels = profile(CONVOLUTION, backend, (1, 4, 8, 9), (4, 4, 3, 3))
    assert sum(kernel.flops for kernel in kernels) == 2 * 6 * 7 * 4 * 4 * 3 * 3
    end = 0
    for kernel in kernels:
        assert kernel.start >= end
        end = kernel.start + kernel.seconds


def test_names_stay_text(tmp_path):
    printed = run(tmp_path, "--profile", "--trace", "trace.json").stdout
    assert r'/a"\\n\x1b[2J/' in printed
    (event,) = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert event["name"].endswith('/a"\\\n\x1b[2J/')
    assert (event["ph"], event["args"]["flops"], event["args"]["bytes"]) == ("X", 8, 64)


def test_an_unwritable_trace_is_an_error(tmp_path):
    result = run(tmp_path, "--trace", "absent/trace.json")
    assert result.returncode == 1
    assert "absent/trace.json: No such file or directory" in result.stderr
