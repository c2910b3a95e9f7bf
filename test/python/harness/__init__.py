"""Compares PdOp with real Paddle; see docs/testing.md.

Both pytest and the Paddle worker import this package, so the modules named here
depend on neither pytest nor pdop. What follows is the vocabulary of a case file.
"""

from harness.cases import Cases, Failure
from harness.paddle_names import C, F, converted, paddle
from harness.tensors import bf16, f16, f32, f64, given, i32, i64, tensor, weight

__all__ = [
    "C",
    "Cases",
    "F",
    "Failure",
    "bf16",
    "converted",
    "f16",
    "f32",
    "f64",
    "given",
    "i32",
    "i64",
    "paddle",
    "tensor",
    "weight",
]
