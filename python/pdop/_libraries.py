"""Importing this module loads the native libraries, or says what is missing."""

import ctypes
import importlib
import importlib.util
import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

_OWN_LIBRARIES = Path(__file__).parent / "lib"
_MLIR_VERSION = "19.1"
_ONEDNN_VERSION = (3, 13)
_ONEDNN_OPENMP_RUNTIME = 2

_PACKAGES = (
    'mlir-python-bindings=19.1.7 "onednn=3.13=omp*" llvm-openmp '
    '"_openmp_mutex=*=*_llvm"'
)


class _OneDNNVersion(ctypes.Structure):
    _fields_ = (
        ("major", ctypes.c_int),
        ("minor", ctypes.c_int),
        ("patch", ctypes.c_int),
        ("hash", ctypes.c_char_p),
        ("cpu_runtime", ctypes.c_uint),
    )


class _LinkMap(ctypes.Structure):
    _fields_ = (
        ("address", ctypes.c_void_p),
        ("path", ctypes.c_char_p),
        ("dynamic_section", ctypes.c_void_p),
        ("next", ctypes.c_void_p),
    )


def runtime_library() -> Path:
    """The path of `libpd_runtime`, for the `-shared-libs` of `mlir-cpu-runner`."""
    return (_OWN_LIBRARIES / "libpd_runtime.so").resolve()


def _list_loaded_libraries() -> Iterator[str]:
    """Their files' names, in the order of loading."""
    address = ctypes.CDLL(None)._handle
    while address:
        library = _LinkMap.from_address(address)
        yield Path(os.fsdecode(library.path)).resolve().name
        address = library.next


def _require_intact_openmp() -> None:
    """Calls would hang otherwise. `_pdop_startup` prevents this, where it runs."""
    intel_then_llvm = ["libiomp5.so", "libomp.so"]
    loaded = [name for name in _list_loaded_libraries() if name in intel_then_llvm]
    if loaded == intel_then_llvm:
        raise ImportError(
            "PdOp cannot be loaded, because another package has mixed Intel's OpenMP "
            "runtime with LLVM's. Import pdop before that package, such as paddle."
        )


def _load_onednn() -> None:
    # PyTorch makes its OpenMP runtime global. oneDNN would then run on that one, deaf
    # to our thread count. Sanitizers refuse deep binding, so it is not the rule.
    has_global_openmp = hasattr(ctypes.CDLL(None), "GOMP_parallel")
    mode = os.RTLD_DEEPBIND if has_global_openmp else os.RTLD_LOCAL
    onednn = ctypes.CDLL(str(_OWN_LIBRARIES / "libpd_onednn.so"), mode)

    onednn.dnnl_version.restype = ctypes.POINTER(_OneDNNVersion)
    version = onednn.dnnl_version().contents
    major, minor = _ONEDNN_VERSION
    if version.major != major or version.minor < minor:
        raise ImportError(
            f"oneDNN is version {version.major}.{version.minor}, "
            f"not {major}.{minor} or a later {major}.x"
        )
    if version.cpu_runtime != _ONEDNN_OPENMP_RUNTIME:
        raise ImportError("oneDNN is not the build that uses OpenMP")


def _find_mlir_problems() -> Iterator[str]:
    spec = importlib.util.find_spec("mlir")
    if spec is None:
        yield "MLIR's Python bindings are missing"
        return
    folders = spec.submodule_search_locations or []
    prefix = "libMLIRPythonCAPI.so."
    versions = [
        library.name.removeprefix(prefix)
        for folder in folders
        for library in Path(folder, "_mlir_libs").glob(f"{prefix}*")
    ]
    if not versions:
        yield (
            f"`mlir` at {next(iter(folders), spec.origin)} is not conda-forge's "
            "bindings. PyPI's packages of that name are unrelated: remove them with "
            "`pip uninstall mlir pymlir mlir-python-bindings`"
        )
    elif _MLIR_VERSION not in versions:
        yield f"MLIR's Python bindings are version {versions[0]}, not {_MLIR_VERSION}"


def _find_missing_libraries() -> Iterator[str]:
    for name, file in ("oneDNN", "libdnnl.so"), ("LLVM's OpenMP", "libomp.so"):
        if not Path(sys.base_prefix, "lib", file).exists():
            yield f"{name} is missing"


def _explain(error: Exception) -> str:
    if "libstdc++.so.6: version" in str(error):
        return (
            "PdOp cannot be loaded, because another package has loaded a libstdc++ "
            f"that is too old. Import pdop before that package. ({error})"
        )
    problems = [*_find_mlir_problems(), *_find_missing_libraries()] or [str(error)]
    if Path(sys.base_prefix, "conda-meta").is_dir():
        remedy = (
            "Install them with micromamba, mamba or conda:\n"
            f"  micromamba install -p {shlex.quote(sys.base_prefix)} "
            f"-c conda-forge {_PACKAGES}"
        )
        if sys.prefix != sys.base_prefix:
            remedy += (
                "\nA virtual environment needs --system-site-packages to see them."
            )
    else:
        remedy = (
            "This Python is not in a conda environment. Make one with micromamba, "
            "mamba or conda, and install PdOp's wheel there:\n"
            f"  micromamba create -n pdop -c conda-forge python=3.12 pip {_PACKAGES}"
        )
    listing = "".join(f"  - {problem}\n" for problem in problems)
    return f"PdOp needs MLIR and oneDNN from conda-forge, but:\n{listing}{remedy}"


def _load() -> None:
    _require_intact_openmp()
    try:
        _load_onednn()
        importlib.import_module("mlir.ir")
        importlib.import_module("._native", __package__)
    except (ImportError, OSError) as error:
        raise ImportError(_explain(error), name="pdop") from None


_load()
