"""Amounts of memory or disk space, as people write them."""

import numbers
import os
import re

from ._native import Error

_LARGEST_SIZE = 2**63 - 1
_PREFIXES = ["", "K", "M", "G", "T"]


def parse_size(size: object, what: str) -> int:
    """Takes a number of bytes, or text such as "1.5G", where K is 1024."""
    is_integer = isinstance(size, numbers.Integral) and not isinstance(size, bool)
    text = str(size).upper() if is_integer or isinstance(size, str) else ""
    pattern = r"\s*([0-9]{1,30}(?:\.[0-9]+)?) ?(?:([KMGT])I?)?B?\s*"
    if match := re.fullmatch(pattern, text):
        unit = 1 << 10 * _PREFIXES.index(match[2] or "")
        return min(int(float(match[1]) * unit), _LARGEST_SIZE)
    raise Error(
        f"{what} must be a number of bytes or a size such as '2G', not {size!r}"
    )


def read_size_variable(name: str) -> int | None:
    """Returns None if the environment variable is unset or empty."""
    text = os.environ.get(name)
    return parse_size(text, name) if text else None
