"""Keeps what is slow to make: exports, ONNX files and Paddle's results."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path


def cached(kind: str, key: list[object], fill: Callable[[Path], object]) -> Path:
    """Returns a folder that `fill` wrote. A path in `key` stands for its content."""
    digest = hashlib.sha256()
    for part in key:
        digest.update(
            part.read_bytes() if isinstance(part, Path) else repr(part).encode()
        )
    root = Path(os.environ["PDOP_DEV_CACHE"], "bench", kind)
    folder = root / digest.hexdigest()[:24]
    if not folder.exists():
        root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root) as scratch:
            unfinished = Path(scratch, "unfinished")
            unfinished.mkdir()
            fill(unfinished)
            # Another run may have been quicker.
            if not folder.exists():
                unfinished.rename(folder)
    return folder
