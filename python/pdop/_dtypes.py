"""NumPy's dtypes, by the names that Paddle gives them."""

from typing import Any

import numpy as np


def find_dtype(name: str) -> np.dtype[Any]:
    if name != "bfloat16":
        return np.dtype(name)
    # With some releases of NumPy this import takes a second, and few models need it.
    import ml_dtypes

    dtype: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
    return dtype
