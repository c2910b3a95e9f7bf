"""Has Hatchling build PdOp with `./dev`, which fetches its own toolchain."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildWithDev(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # pip's own PYTHONPATH would hide the packages of every other Python.
        environment = os.environ | {"PYTHON": sys.executable, "PYTHONPATH": ""}
        command = [str(root / "dev"), "build", "wheel-contents"]
        subprocess.run(command, env=environment, check=True)
        # The package reaches libpdop through ctypes, so one wheel suits every Python.
        build_data["tag"] = "py3-none-manylinux_2_28_x86_64"
        build_data["pure_python"] = False
        for path in (root / "build/wheel").iterdir():
            build_data["force_include"][str(path)] = path.name
