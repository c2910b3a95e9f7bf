"""The declarations of `pdop.h`, which documents them."""

import ctypes
import os
from ctypes import (
    POINTER,
    Structure,
    c_bool,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_void_p,
)
from typing import Any

from ._error import Error
from ._paths import library
from ._printable import make_printable

ShouldStop = ctypes.CFUNCTYPE(c_bool, c_void_p)


class Limits(Structure):
    _fields_ = (
        ("threads", c_int),
        ("memory_limit", c_char_p),
        ("time_limit", c_double),
    )


class Dim(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("min", c_int64),
        ("has_max", c_bool),
        ("max", c_int64),
        ("multiple_of", c_int64),
    )


class InputFacts(Structure):
    _fields_ = (("input", c_char_p), ("dims", POINTER(Dim)), ("rank", c_size_t))


class Options(Structure):
    _fields_ = (
        ("backend", c_char_p),
        ("cpu", c_char_p),
        ("facts", POINTER(InputFacts)),
        ("fact_count", c_size_t),
        ("cache_folder", c_char_p),
        ("no_cache", c_bool),
        ("open_inputs", c_bool),
        ("limits", Limits),
        ("stage", POINTER(c_int)),
        ("precision", c_char_p),
    )


class TensorSpec(Structure):
    _fields_ = (
        ("name", c_void_p),
        ("name_size", c_size_t),
        ("dtype", c_char_p),
        ("shape", POINTER(c_int64)),
        ("rank", c_size_t),
    )


class ModelInfo(Structure):
    _fields_ = (
        ("inputs", POINTER(TensorSpec)),
        ("input_count", c_size_t),
        ("outputs", POINTER(TensorSpec)),
        ("output_count", c_size_t),
        ("program_path", c_char_p),
        ("from_cache", c_bool),
        ("threads", c_int),
        ("memory_limit", c_int64),
        ("working_memory", c_int64),
    )


class Tensor(Structure):
    _fields_ = (
        ("dtype", c_char_p),
        ("shape", POINTER(c_int64)),
        ("rank", c_size_t),
        ("data", c_void_p),
        ("owner", c_void_p),
    )


class KernelTime(Structure):
    _fields_ = (
        ("label", c_char_p),
        ("implementation", c_char_p),
        ("start", c_double),
        ("seconds", c_double),
        ("flops", c_double),
        ("bytes", c_double),
    )


class Profile(Structure):
    _fields_ = (
        ("kernels", POINTER(KernelTime)),
        ("count", c_size_t),
        ("owner", c_void_p),
    )


class RunOptions(Structure):
    _fields_ = (
        ("should_stop", ShouldStop),
        ("context", c_void_p),
        ("profile", POINTER(Profile)),
    )


def encode(text: str | os.PathLike[str], what: str) -> bytes:
    """Returns a C string, which a null character would cut short."""
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        shown = make_printable(os.fsdecode(text))
        raise Error(f"{shown}: {what} cannot hold a null character")
    return encoded


_BYTES = c_char_p, c_size_t
_TENSORS = POINTER(Tensor), c_size_t
_COMPILED = POINTER(Options), POINTER(c_void_p)
OPENED = POINTER(Limits), POINTER(c_void_p)


class Runner:
    """The functions that run models, of libpdop or of a library from pd-compile."""

    def __init__(self, path: str) -> None:
        # A call releases the GIL. Those that only free keep it, which is quicker.
        self.library = ctypes.CDLL(path)
        self._library_under_gil = ctypes.PyDLL(path)
        declare, fallible = self.declare, self.declare_fallible
        self.version = declare("version", c_char_p)
        self._error_text = declare("error_text", c_char_p, c_void_p)
        self._error_free = declare("error_free", None, c_void_p)
        self.model_free = declare("model_free", None, c_void_p)
        self.model_describe = declare("model_describe", ModelInfo, c_void_p)
        self.run = fallible("run", c_void_p, *_TENSORS, *_TENSORS, POINTER(RunOptions))
        self.output_free = declare("output_free", None, POINTER(Tensor))
        self.profile_free = declare("profile_free", None, POINTER(Profile))
        self.model_release_memory = fallible("model_release_memory", c_void_p)
        self.model_trim_memory = fallible("model_trim_memory", c_void_p)
        self.seed = declare("seed", None, ctypes.c_uint64)

    def declare(self, name: str, result: Any, *arguments: Any) -> Any:
        source = self._library_under_gil if name.endswith("_free") else self.library
        function = source[f"pdop_{name}"]
        function.restype, function.argtypes = result, arguments
        return function

    def declare_fallible(self, name: str, *arguments: Any) -> Any:
        function = self.declare(name, c_void_p, *arguments)
        function.errcheck = self._raise_if_failed
        return function

    def _raise_if_failed(self, error: int | None, *_call: object) -> Any:
        if error:
            try:
                raise Error(self._error_text(error).decode())
            finally:
                self._error_free(error)


libpdop = Runner(str(library()))
_fallible = libpdop.declare_fallible
compile = _fallible("compile", c_char_p, c_char_p, *_COMPILED)
compile_bytes = _fallible("compile_bytes", *_BYTES, *_BYTES, *_COMPILED)
compile_mlir = _fallible("compile_mlir", *_BYTES, *_COMPILED)
model_write_image = _fallible("model_write_image", c_void_p, *_BYTES, POINTER(c_size_t))
load_image = _fallible("load_image", *_BYTES, *OPENED)
write_library = _fallible("write_library", c_char_p, POINTER(Options), *[c_char_p] * 3)
usable_cpus = libpdop.declare("usable_cpus", c_int)

# This runs after all Python code has, when only daemon threads can still be inside.
ctypes.pythonapi.Py_AtExit(libpdop.library.pdop_shut_down)
