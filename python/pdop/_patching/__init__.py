"""Switching programs that were written for Paddle to PdOp."""

import functools
import importlib.util
import sys

from .._compiler import check_precision
from .._import_hooks import when_imported
from . import paddle_inference, stand_in, toolkits


def patch(*, precision: str | None = None) -> None:
    """Makes `paddle.inference`, and so the toolkits, run their models on PdOp.

    PaddleOCR and PaddleX also gain `engine="pdop"`. Paddle need not be installed, and
    if it is, the rest of it stays as it was. A second call is harmless.

    Args:
        precision: As for `pdop.compile`, for the models that are loaded from now on.
            It is "f32" until a call names another.
    """
    if precision is not None:
        check_precision(precision)
        paddle_inference.Config._precision = precision
    _install()


@functools.cache
def _install() -> None:
    if "paddle" not in sys.modules and importlib.util.find_spec("paddle") is None:
        stand_in.install()
    when_imported("paddle.inference", paddle_inference.take_over)
    for name, hook in toolkits.HOOKS.items():
        when_imported(name, hook)
