"""A `paddle` package for a machine without Paddle.

The toolkits import far more of Paddle than they use for inference. So any name can be
imported and derived from, but calling one is an error unless it is listed here.
"""

import contextlib
import importlib
import sys
from collections.abc import Iterator, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .._error import Error
from ..inference import PADDLE_VERSION


class MissingPaddleError(Error, ImportError):
    """A part of Paddle other than inference was called."""


@contextlib.contextmanager
def _no_grad() -> Iterator[None]:
    yield


_DEVICE_QUESTIONS = {
    "get_device": lambda: "cpu",
    **{
        f"is_compiled_with_{device}": lambda *_: False
        for device in ("cinn", "cuda", "custom_device", "ipu", "rocm", "xpu")
    },
}
_ANSWERS: dict[str, dict[str, object]] = {
    "paddle": _DEVICE_QUESTIONS | {"__version__": PADDLE_VERSION, "no_grad": _no_grad},
    "paddle.device": dict(_DEVICE_QUESTIONS),
    "paddle.device.cuda": {"device_count": lambda: 0},
    "paddle.distributed": {"get_rank": lambda: 0},
    "paddle.inference": {},
    "paddle.utils": {"try_import": importlib.import_module},
}


class _Absent(type):
    """Its classes stand for Paddle's classes, functions and modules."""

    def __call__(cls, /, *arguments: object, **options: object) -> NoReturn:
        raise MissingPaddleError(
            f"{cls.__name__} needs Paddle, which is not installed; "
            "PdOp takes the place of paddle.inference alone"
        )

    def __getattr__(cls, name: str) -> Any:
        return _make_absent(cls.__name__, name)


def _make_absent(owner: str, name: str) -> _Absent:
    if name.startswith("__"):
        raise AttributeError(f"{owner!r} has no attribute {name!r}")
    return _Absent(f"{owner}.{name}", (), {})


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        path = f"{self.__name__}.{name}"
        if path in _ANSWERS:
            return importlib.import_module(path)
        return vars(self).setdefault(name, _make_absent(self.__name__, name))


class _Importer(Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "paddle":
            return None
        return ModuleSpec(name, self, is_package=True)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        # Scripts ask `paddle.inference` whether it has a feature.
        return (ModuleType if spec.name == "paddle.inference" else _Module)(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(_ANSWERS.get(module.__name__, {}))


def install() -> None:
    sys.meta_path.insert(0, _Importer())
