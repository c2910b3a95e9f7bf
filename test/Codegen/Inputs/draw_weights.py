"""Copies a file, with seeded numbers in place of each `dense<DRAWN>` of `f32`s.

`WHOLE` gives small integers instead, `BYTES` ones that fit a byte, and `SPARSE` makes
about half of them 0.
"""

import re
import sys
from pathlib import Path

import numpy as np

KINDS = {
    "DRAWN": lambda weights: weights,
    "WHOLE": lambda weights: np.floor(weights * 50) * 2 + 1,
    "BYTES": lambda weights: np.floor(weights * 20),
    "SPARSE": lambda weights: np.maximum(weights, 0),
}


def draw(match):
    shape = [int(extent) for extent in match[3].split("x")]
    weights = np.random.default_rng(0).standard_normal(shape, np.float32)
    return f'dense<"0x{KINDS[match[1]](weights).tobytes().hex()}">{match[2]}'


source = Path(sys.argv[1]).read_text()
print(re.sub(r"dense<([A-Z]+)>( : tensor<([\dx]+)xf32>)", draw, source))
