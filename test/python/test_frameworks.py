"""PdOp in one process with Paddle, PyTorch, ONNX Runtime or Numba, and under Ray."""

import os
import re
import runpy
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from harness.offline import WITH_LOOPBACK_ONLY

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
SHARE_PROCESS = Path(__file__).parent / "children/share_process.py"

pytestmark = pytest.mark.skipif(
    "libclang_rt.asan" in os.environ.get("LD_PRELOAD", ""),
    reason="a framework's Python runs without the sanitizer's runtime",
)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a framework's Python, which has its own NumPy and no `mlir`."""
    settings = {
        "PDOP_CACHE_DIR": str(tmp_path_factory.mktemp("cache")),
        "PDOP_CACHE_LIMIT": "1G",
    }

    def run(*command, **variables):
        environment = os.environ | settings | variables
        return subprocess.check_output(command, env=environment, text=True, timeout=300)

    return run


@pytest.mark.parametrize("pdop_first", [True, False], ids=["after", "before"])
@pytest.mark.parametrize(
    "framework",
    [
        "paddle",
        pytest.param("torch", marks=pytest.mark.frameworks),
        pytest.param("numba", marks=pytest.mark.frameworks),
        pytest.param("onnxruntime", marks=pytest.mark.frameworks),
    ],
)
def test_sharing_a_process(run, framework, pdop_first):
    variable = f"PDOP_{'PADDLE' if framework == 'paddle' else 'FRAMEWORKS'}_PYTHON"
    order = ["pdop", framework] if pdop_first else [framework, "pdop"]
    assert "both are right" in run(os.environ[variable], SHARE_PROCESS, *order)


@pytest.mark.frameworks
def test_ray_example(run, tmp_path):
    render_digit = runpy.run_path(EXAMPLES / "digits/rendering.py")["render_digit"]
    rng = np.random.default_rng(0)
    folder = tmp_path / "pictures"
    folder.mkdir()
    for index in range(200):
        ink = render_digit(index % 10, 28, 28, rng).clip(0, 1)
        Image.fromarray(np.uint8(ink * 255)).save(folder / f"{index}.png")

    # The paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory() as scratch:
        output = run(
            *WITH_LOOPBACK_ONLY,
            os.environ["PDOP_FRAMEWORKS_PYTHON"],
            EXAMPLES / "classify_with_ray.py",
            folder,
            RAY_TMPDIR=scratch,
            # Ray then takes 127.0.0.1 for its address.
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
        )
    digits = dict(re.findall(r"(\d+)\.png: (\d) ", output))
    assert len(digits) == 200
    assert sum(index[-1] == digit for index, digit in digits.items()) >= 195
