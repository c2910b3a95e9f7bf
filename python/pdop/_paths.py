"""Where the package keeps what other programs use."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def include_dir() -> Path:
    """The folder that holds `pdop.h`, the header of the C API."""
    return _PACKAGE / "include"


def library() -> Path:
    """The path of `libpdop`, which implements the C API."""
    return (_PACKAGE / "lib/libpdop.so").resolve()


def runtime_library() -> Path:
    """The path of `libpd_runtime`, for the `-shared-libs` of `mlir-cpu-runner`."""
    return (_PACKAGE / "lib/libpd_runtime.so").resolve()


def runtimes_dir() -> Path:
    """The folder of what pd-compile links into a library."""
    return _PACKAGE / "runtimes"
