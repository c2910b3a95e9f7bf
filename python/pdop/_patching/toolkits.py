"""What PaddleX and PaddleOCR need beyond `paddle.inference`.

That is `engine="pdop"`, and an error in place of their own fallback from a GPU.
"""

import contextlib
import functools
import importlib
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .._error import Error
from .._import_hooks import Hook
from ..inference._types import InferenceError
from .rebinding import replace_attributes

_ENGINE = "pdop"
_PADDLES_ENGINE = "paddle_static"


@contextlib.contextmanager
def _relying_on(toolkit: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, ImportError, KeyError) as error:
        raise Error(
            f"PdOp cannot patch this version of {toolkit}, whose hooks have "
            f"moved: {error}"
        ) from error


def _forget_missing_paddle(dependencies: ModuleType) -> None:
    """PaddleX remembers that Paddle was absent, if it has looked before the patch."""
    with _relying_on("PaddleX"):
        dependencies.is_dep_available.cache_clear()


def _refuse_other_devices(package: ModuleType) -> None:
    with _relying_on("PaddleX"):
        options = package.PaddlePredictorOption
        complete = options.setdefault_by_model_name

    @functools.wraps(complete)
    def complete_for_cpu(option: Any, /, *arguments: Any, **settings: Any) -> Any:
        if option.device_type not in (None, "cpu"):
            raise InferenceError(
                f"PdOp runs on the CPU only, and cannot use {option.device_type!r}"
            )
        return complete(option, *arguments, **settings)

    options.setdefault_by_model_name = complete_for_cpu


def _add_paddlex_engine(models: ModuleType) -> None:
    # Older releases have no engines.
    if not hasattr(models, "engines"):
        return
    with _relying_on("PaddleX"):
        bindings = importlib.import_module(f"{models.__name__}.bindings.registry")
        # Deriving from an engine registers the class.
        paddles = models.engines.paddle.PaddleStaticEngine
        members = {"entities": _ENGINE, "name": _ENGINE, "__module__": __name__}
        type(paddles)("PdOpEngine", (paddles,), members)
        for engines in bindings.default_registry._registry.values():
            if _PADDLES_ENGINE in engines:
                engines[_ENGINE] = engines[_PADDLES_ENGINE]


def _add_paddleocr_engine(arguments: ModuleType) -> None:
    with _relying_on("PaddleOCR"):
        if "engine" not in arguments.parse_common_args({}, default_enable_hpi=False):
            return
        arguments.SUPPORTED_INFERENCE_ENGINE_LIST.append(_ENGINE)
        prepare = arguments.prepare_common_init_args

    @functools.wraps(prepare)
    def prepare_with_threads(model: str, given: dict[str, Any]) -> Any:
        """PaddleOCR passes `cpu_threads` only to the engines that it knows."""
        if given["engine"] != _ENGINE:
            return prepare(model, given)
        return prepare(model, given | {"engine": _PADDLES_ENGINE}) | {"engine": _ENGINE}

    replace_attributes(arguments, {"prepare_common_init_args": prepare_with_threads})


HOOKS: dict[str, Hook] = {
    "paddlex.utils.deps": _forget_missing_paddle,
    "paddlex.inference": _refuse_other_devices,
    "paddlex.inference.models": _add_paddlex_engine,
    "paddleocr._common_args": _add_paddleocr_engine,
}
