"""Compares the f32 tensor that a generated `main` prints with a .npy file."""

import sys

import numpy as np

expected = np.load(sys.argv[1])
header, *rows = sys.stdin.read().splitlines()

expected_header = f"tensor<{'x'.join(map(str, expected.shape))}xf32>"
if header != expected_header:
    sys.exit(f"expected {expected_header}, but got {header}")
np.testing.assert_allclose(
    np.loadtxt(rows, np.float32, ndmin=2),
    expected.reshape(-1, expected.shape[-1]),
    rtol=0,
    atol=1e-4 * np.abs(expected).max(),
    strict=True,
)
