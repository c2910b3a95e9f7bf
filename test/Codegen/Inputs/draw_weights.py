"""Copies a file, with seeded numbers in place of each `dense<DRAWN>` of `f32`s."""

import re
import sys
from pathlib import Path

import numpy as np


def draw(match):
    shape = [int(extent) for extent in match[2].split("x")]
    weights = np.random.default_rng(0).standard_normal(shape, np.float32)
    return f'dense<"0x{weights.tobytes().hex()}">{match[1]}'


source = Path(sys.argv[1]).read_text()
print(re.sub(r"dense<DRAWN>( : tensor<([\dx]+)xf32>)", draw, source))
