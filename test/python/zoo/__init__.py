"""Whole models for tests and benchmarks; see docs/testing.md.

Only `zoo.networks` and `zoo.exporting` import Paddle, and only the worker loads them.
"""

from pathlib import Path

from harness.jobs import JobCache
from zoo.catalog import MODELS

__all__ = ["MODELS", "directory_of"]


def directory_of(name: str) -> Path:
    """The directory of the model of this name, which is exported if need be."""
    return JobCache().result(MODELS[name].job())
