"""Seeding the random ops."""

from . import _capi

# Each library from pd-compile has a generator of its own.
_runners = [_capi.libpdop]
_last_seed: int | None = None


def seed(seed: int) -> None:
    """Makes the same calls, in the same order, draw the same random numbers."""
    global _last_seed
    for runner in _runners:
        runner.seed(seed)
    _last_seed = seed


def enroll(runner: _capi.Runner) -> None:
    _runners.append(runner)
    if _last_seed is not None:
        runner.seed(_last_seed)
