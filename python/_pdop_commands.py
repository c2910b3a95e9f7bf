"""Starts the three commands of an installed wheel.

This is outside the package, so that `pd-opt` and `pd-translate` start without importing
it, and so that a failed import is a message and not a traceback.
"""

import importlib
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def _import_or_exit(command: str) -> None:
    try:
        importlib.import_module("pdop")
    except ImportError as error:
        sys.exit(f"{command}: error: {error}")


def _become(tool: str) -> NoReturn:
    libraries = Path(sys.base_prefix, "lib")
    if not (libraries / "libMLIR.so.19.1").exists():
        _import_or_exit(tool)
    # A virtual environment on top of conda's is out of reach of the tool's own paths.
    search_path = filter(None, [os.environ.get("LD_LIBRARY_PATH"), str(libraries)])
    environment = {**os.environ, "LD_LIBRARY_PATH": os.pathsep.join(search_path)}
    # Python ignores this signal, and the tool would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = Path(__file__).parent / "pdop" / "bin" / tool
    os.execve(program, [tool, *sys.argv[1:]], environment)


def pd_opt() -> NoReturn:
    _become("pd-opt")


def pd_translate() -> NoReturn:
    _become("pd-translate")


def pd_run() -> int:
    _import_or_exit("pd-run")
    from pdop._cli import main

    return main()
