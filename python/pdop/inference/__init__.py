"""The interface of `paddle.inference`, so that a script only changes its import.

config = inference.Config("model/inference.json", "model/inference.pdiparams")
predictor = inference.create_predictor(config)
"""

from typing import NoReturn

from .._version import __version__
from ._config import Config
from ._predictor import Predictor, PredictorPool, create_predictor
from ._switches import XpuConfig
from ._tensor import Tensor
from ._types import (
    DataType,
    PlaceType,
    PrecisionType,
    get_num_bytes_of_data_type,
)
from ._types import InferenceError as _InferenceError

__all__ = [
    "Config",
    "DataType",
    "PlaceType",
    "PrecisionType",
    "Predictor",
    "PredictorPool",
    "Tensor",
    "XpuConfig",
    "convert_to_mixed_precision",
    "create_predictor",
    "get_num_bytes_of_data_type",
    "get_trt_compile_version",
    "get_trt_runtime_version",
    "get_version",
]

PADDLE_VERSION = "3.3.1"


def get_version() -> str:
    """The release of Paddle whose interface this is, and PdOp's own."""
    return f"version: {PADDLE_VERSION}\npdop: {__version__}\n"


def get_trt_compile_version() -> tuple[int, int, int]:
    """Zeros, as from any build of Paddle without TensorRT."""
    return 0, 0, 0


def get_trt_runtime_version() -> tuple[int, int, int]:
    """Zeros, as from any build of Paddle without TensorRT."""
    return 0, 0, 0


def convert_to_mixed_precision(*arguments: object, **options: object) -> NoReturn:
    """Is an error: PdOp does not write Paddle's files."""
    raise _InferenceError(
        "convert_to_mixed_precision is not supported: convert the model with Paddle"
    )
