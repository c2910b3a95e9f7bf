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


# A call releases the GIL. Those that only free something keep it, which is quicker.
_library = ctypes.CDLL(str(library()))
_library_under_gil = ctypes.PyDLL(str(library()))


def _declare(name: str, result: Any, *arguments: Any) -> Any:
    source = _library_under_gil if name.endswith("_free") else _library
    function = source[f"pdop_{name}"]
    function.restype, function.argtypes = result, arguments
    return function


def _raise_if_failed(error: int | None, *_call: object) -> Any:
    if error:
        try:
            raise Error(_error_text(error).decode())
        finally:
            _error_free(error)


def _declare_fallible(name: str, *arguments: Any) -> Any:
    function = _declare(name, c_void_p, *arguments)
    function.errcheck = _raise_if_failed
    return function


_BYTES = c_char_p, c_size_t
_TENSORS = POINTER(Tensor), c_size_t
_COMPILED = POINTER(Options), POINTER(c_void_p)

_error_text = _declare("error_text", c_char_p, c_void_p)
_error_free = _declare("error_free", None, c_void_p)
compile = _declare_fallible("compile", c_char_p, c_char_p, *_COMPILED)
compile_bytes = _declare_fallible("compile_bytes", *_BYTES, *_BYTES, *_COMPILED)
compile_mlir = _declare_fallible("compile_mlir", *_BYTES, *_COMPILED)
model_free = _declare("model_free", None, c_void_p)
model_write_image = _declare_fallible(
    "model_write_image", c_void_p, *_BYTES, POINTER(c_size_t)
)
load_image = _declare_fallible(
    "load_image", *_BYTES, POINTER(Limits), POINTER(c_void_p)
)
model_describe = _declare("model_describe", ModelInfo, c_void_p)
run = _declare_fallible("run", c_void_p, *_TENSORS, *_TENSORS, POINTER(RunOptions))
output_free = _declare("output_free", None, POINTER(Tensor))
profile_free = _declare("profile_free", None, POINTER(Profile))
model_release_memory = _declare_fallible("model_release_memory", c_void_p)
model_trim_memory = _declare_fallible("model_trim_memory", c_void_p)
usable_cpus = _declare("usable_cpus", c_int)

# This runs after all Python code has, when only daemon threads can still be inside.
ctypes.pythonapi.Py_AtExit(_library.pdop_shut_down)
seed = _declare("seed", None, ctypes.c_uint64)
