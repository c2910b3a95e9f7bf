"""Whole models for tests and benchmarks; see docs/testing.md.

Only `zoo.networks` and `zoo.exporting` import Paddle, and only the worker loads them.
"""

from pathlib import Path

from harness.references import References
from zoo.catalog import MODELS

__all__ = ["MODELS", "directory_of"]


def directory_of(name: str) -> Path:
    """The directory of the model of this name, which is exported if need be."""
    return MODELS[name].reference(References()).directory
