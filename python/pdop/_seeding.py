"""Seeding the random ops."""

from . import _capi


def seed(seed: int) -> None:
    """Makes the same calls, in the same order, draw the same random numbers."""
    _capi.seed(seed)
