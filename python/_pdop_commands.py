"""Starts the native commands of an installed wheel.

This is outside the package, so that they start without importing it and NumPy.
"""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn


def _become(tool: str) -> NoReturn:
    # Python ignores this signal, and the tool would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "pdop" / "bin" / tool, [tool, *sys.argv[1:]])


def pd_opt() -> NoReturn:
    _become("pd-opt")


def pd_translate() -> NoReturn:
    _become("pd-translate")
