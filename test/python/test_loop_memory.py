"""A loop's memory does not grow with the number of its iterations."""

import subprocess
import sys

# Each iteration makes a tensor of 256 KB whose shape is new, in a nested loop.
PROGRAM = """
!v = tensor<?xf32>
!n = tensor<1xi64>
!b = tensor<1xi1>
func.func @model(%x: !v, %count: !n) -> !v {
  %zero = pd_op.constant dense<0> : !n
  %one = pd_op.constant dense<1> : !n
  %end = pd_op.constant dense<2147483647> : !n
  %step = pd_op.constant dense<1.0> : tensor<f32>
  %true = pd_op.constant dense<true> : !b
  %false = pd_op.constant dense<false> : !b
  %any = pd_op.less_than %zero, %count : (!n, !n) -> !b
  %outer:2 = pd_op.while %any, %zero, %x : (!b, !n, !v) -> (!n, !v) {
  ^bb0(%i: !n, %y: !v):
    %inner = pd_op.while %true, %y : (!b, !v) -> !v {
    ^bb0(%z: !v):
      %rest = pd_op.slice %z, %one, %end {axes = [0]} : (!v, !n, !n) -> !v
      pd_op.yield %false, %rest : !b, !v
    }
    %sum = pd_op.add %inner, %step : (!v, tensor<f32>) -> !v
    %next = pd_op.add %i, %one : (!n, !n) -> !n
    %again = pd_op.less_than %next, %count : (!n, !n) -> !b
    pd_op.yield %again, %next, %sum : !b, !n, !v
  }
  return %outer#1 : !v
}
"""

# A process of its own, because the peak never falls.
MEASUREMENT = """
import re, sys
from pathlib import Path
import numpy as np
import pdop

model = pdop.compile(sys.argv[1])
x = np.arange(2**16, dtype=np.float32)
for count in (10, 4000):
    np.testing.assert_array_equal(model(x, np.array([count]))[0], x[count:] + count)
    print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def test_peak_memory_is_bounded(tmp_path):
    path = tmp_path / "loop.mlir"
    path.write_text(PROGRAM)
    printed = subprocess.check_output(
        [sys.executable, "-c", MEASUREMENT, path], text=True, timeout=120
    )
    short, long = map(int, printed.split())
    # Keeping every iteration's tensors would take 2 GB or more.
    assert long - short < 32 * 1024
