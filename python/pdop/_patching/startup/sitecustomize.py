"""Patches each Python process that `python -m pdop` starts, and their children.

It waits until the program reaches for Paddle, so that any other starts as usual.
"""

import contextlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType


class _Trigger:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in ("paddle", "paddleocr", "paddlex"):
            return None
        # The import system is going through the old list.
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
        importlib.import_module("pdop").patch(
            precision=os.environ.get("_PDOP_PRECISION")
        )
        return importlib.util.find_spec(name)


sys.meta_path.insert(0, _Trigger())

# This module hides any other of its name, which must still run.
sys.path.remove(str(Path(__file__).parent))
_this = sys.modules.pop(__name__)
with contextlib.suppress(ImportError):
    importlib.import_module(__name__)
sys.modules.setdefault(__name__, _this)
