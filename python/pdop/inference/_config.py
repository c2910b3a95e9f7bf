"""Which model a predictor runs, and on how many threads."""

import operator
import os
import re
from pathlib import Path
from typing import TypeAlias

from .._capi import usable_cpus
from .._compiler import compile, compile_buffers
from .._model import Model
from ._switches import Switches
from ._types import InferenceError, PrecisionType, raising_inference_errors

_Path: TypeAlias = str | os.PathLike[str]


class Config(Switches):
    """Describes a predictor.

    Config(program_file, weights_file)
    Config(folder, stem)
    Config(folder), or any other path that `pdop.compile` takes
    Config(other_config), which makes a copy
    Config(), followed by `set_model`
    """

    Precision = PrecisionType
    Float32 = PrecisionType.Float32
    Int8 = PrecisionType.Int8
    Half = PrecisionType.Half
    Bfloat16 = PrecisionType.Bfloat16

    # None stands for the default of `pdop.compile`.
    _default_threads: int | None = 1
    _precision = "f32"

    def __init__(
        self, model: "_Path | Config | None" = None, weights: _Path | None = None, /
    ) -> None:
        super().__init__()
        self._folder = self._program = self._weights = self._cache_folder = ""
        self._buffers: tuple[bytes, bytes] | None = None
        self._threads = self._default_threads
        if isinstance(model, Config):
            vars(self).update(vars(model), _switches=dict(model._switches))
        elif model is not None:
            self.set_model(model, weights)

    def set_model(self, model: _Path, weights: _Path | None = None, /) -> None:
        """Takes the paths that the constructor takes."""
        self._folder = self._program = self._weights = ""
        self._buffers = None
        if weights is None:
            self._folder = os.fspath(model)
        elif Path(model).is_dir():
            stem = f"{os.fspath(model)}/{os.fspath(weights)}"
            is_legacy = (
                Path(f"{stem}.pdmodel").exists() and not Path(f"{stem}.json").exists()
            )
            self._program = stem + (".pdmodel" if is_legacy else ".json")
            self._weights = f"{stem}.pdiparams"
        elif Path(model).exists():
            self._program, self._weights = os.fspath(model), os.fspath(weights)
        else:
            raise InferenceError(f"{os.fspath(model)}: no such file or folder")

    def set_prog_file(self, path: _Path, /) -> None:
        self._program = os.fspath(path)

    def set_params_file(self, path: _Path, /) -> None:
        self._weights = os.fspath(path)

    def set_model_buffer(
        self,
        program: str | bytes,
        program_size: int,
        weights: str | bytes,
        weights_size: int,
        /,
    ) -> None:
        """Takes the contents of a model's two files. They never reach a disk."""
        self._buffers = _prefix(program, program_size), _prefix(weights, weights_size)

    def model_dir(self) -> str:
        return self._folder

    def prog_file(self) -> str:
        return self._program

    def params_file(self) -> str:
        return self._weights

    def model_from_memory(self) -> bool:
        return self._buffers is not None

    def set_cpu_math_library_num_threads(self, threads: int, /) -> None:
        """Sets how many threads a run may use. As in Paddle, the default is one."""
        self._threads = operator.index(threads)

    def cpu_math_library_num_threads(self) -> int:
        return usable_cpus() if self._threads is None else self._threads

    def set_optim_cache_dir(self, folder: _Path, /) -> None:
        """Keeps the compiled code in this folder, instead of the usual cache."""
        self._cache_folder = os.fspath(folder)

    def summary(self) -> str:
        """Lists the settings that have an effect."""
        settings = {
            "model_dir": self._folder,
            "model_file": self._program,
            "params_file": self._weights,
            "model_from_memory": self.model_from_memory(),
            "optim_cache_dir": self._cache_folder,
            "cpu_math_thread": self.cpu_math_library_num_threads(),
        }
        return "".join(f"{key}: {value}\n" for key, value in settings.items() if value)

    def _compile(self, *, open_inputs: bool = False) -> Model:
        threads = self._threads
        if threads is not None:
            # Scripts ask for ten threads wherever they run. Spare ones only contend.
            threads = max(1, min(threads, usable_cpus()))
        path = self._program or self._folder
        with raising_inference_errors():
            if self._buffers is not None:
                return compile_buffers(
                    *self._buffers,
                    threads,
                    open_inputs=open_inputs,
                    precision=self._precision,
                )
            if not path:
                raise InferenceError("the Config names no model; call set_model")
            # The usual file need not exist, if the model has no weights.
            usual = re.sub(r"\.(json|pdmodel)$", "", path) + ".pdiparams"
            return compile(
                path,
                threads=threads,
                precision=self._precision,
                open_inputs=open_inputs,
                weights=None if self._weights in ("", usual) else self._weights,
                cache=self._cache_folder or True,
            )


def _prefix(contents: str | bytes, size: int) -> bytes:
    if isinstance(contents, str):
        # `len(text)` counts characters, and means all of it.
        return contents.encode() if size == len(contents) else contents.encode()[:size]
    return bytes(contents[:size])
