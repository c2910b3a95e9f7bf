"""`pdop.patch()` and `python -m pdop`, without the toolkits."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

MODEL = Path(__file__).parents[2] / "examples/digits/model"

RUN = f"""
import numpy as np
config = Config("{MODEL}/inference.json", "{MODEL}/inference.pdiparams")
predictor = create_predictor(config)
(scores,) = predictor.run([np.zeros((2, 1, 28, 28), np.float32)])
print(type(predictor).__module__.partition(".")[0], *scores.shape)
"""
SCRIPT = "from paddle.inference import Config, create_predictor" + RUN


def run(*arguments, python=sys.executable, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "OMP_NUM_THREADS"}
    return subprocess.run(
        [python, *map(str, arguments)],
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=300,
    )


def printed(code, **options):
    result = run("-c", code, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_importing_patches_nothing():
    assert "No module named 'paddle'" in run("-c", f"import pdop\n{SCRIPT}").stderr


SHOW_PRECISION = f"""
import pdop.inference._config as config
def show(*arguments, precision, compile=config.compile, **options):
    print(precision)
    return compile(*arguments, precision=precision, **options)
config.compile = show
{SCRIPT}"""


def test_the_precision_reaches_each_model():
    start = "import pdop\npdop.patch(precision='fast')\npdop.patch()"
    assert printed(start + SHOW_PRECISION)[:2] == ["fast", "pdop"]
    for option, expected in ("--precision fast", "fast"), ("--precision=f32", "f32"):
        result = run("-m", "pdop", *option.split(), "-c", SHOW_PRECISION)
        assert result.stdout.split()[:2] == [expected, "pdop"]
    result = run("-m", "pdop", "--precision")
    assert result.returncode == 2 and "must be one of f32, fast" in result.stderr


def test_patching_twice_without_paddle():
    assert printed(f"import pdop\npdop.patch()\npdop.patch()\n{SCRIPT}") == [
        "pdop",
        "2",
        "10",
    ]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("paddle.nn.Linear(2, 2)", "paddle.nn.Linear needs Paddle"),
        ("paddle.inference.Config().enable_use_gpu(100, 0)", "CPU only"),
    ],
)
def test_nothing_falls_back(code, message):
    assert message in run("-m", "pdop", "-c", f"import paddle\n{code}").stderr


@pytest.mark.parametrize(
    "start",
    [
        "import pdop; pdop.patch(); from paddle.inference import *",
        "from paddle.inference import *; import pdop; pdop.patch()",
    ],
)
def test_the_rest_of_an_installed_paddle_stays(start):
    code = f"{start}{RUN}import paddle; print(float(paddle.ones([3]).sum()))"
    assert printed(code, python=os.environ["PDOP_PADDLE_PYTHON"]) == [
        "pdop",
        "2",
        "10",
        "3.0",
    ]


@pytest.mark.parametrize("variables", [{}, {"OMP_NUM_THREADS": "1"}])
def test_only_the_user_asks_for_one_thread(variables):
    code = f"import pdop; pdop.patch(); {SCRIPT}"
    code += "print(predictor._model.threads, pdop._capi.usable_cpus())"
    *_, threads, cpus = printed(
        code, python=os.environ["PDOP_PADDLE_PYTHON"], **variables
    )
    assert threads == variables.get("OMP_NUM_THREADS", cpus)


def test_moved_hooks_are_an_error(tmp_path):
    (tmp_path / "paddleocr").mkdir()
    (tmp_path / "paddleocr/__init__.py").write_text("from . import _common_args")
    (tmp_path / "paddleocr/_common_args.py").touch()
    path = f"{os.environ['PYTHONPATH']}:{tmp_path}"
    result = run("-m", "pdop", "-c", "import paddleocr", PYTHONPATH=path)
    assert "this version of PaddleOCR, whose hooks have moved" in result.stderr


def test_a_script_gets_its_arguments_and_gives_its_status(tmp_path):
    script = tmp_path / "my script.py"
    script.write_text(f"{SCRIPT}import sys; print(__name__, sys.argv[1:]); sys.exit(3)")
    result = run("-m", "pdop", script, "--help", "a $b")
    assert result.stdout == "pdop 2 10\n__main__ ['--help', 'a $b']\n"
    assert result.returncode == 3


def test_the_children_of_a_command_are_patched():
    result = run("-m", "pdop", "env", sys.executable, "-c", SCRIPT)
    assert result.stdout == "pdop 2 10\n"


def test_the_users_own_sitecustomize_still_runs(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.mark = 'mine'")
    path = f"{os.environ['PYTHONPATH']}:{tmp_path}"
    result = run("-m", "pdop", "-c", "import sys; print(sys.mark)", PYTHONPATH=path)
    assert result.stdout == "mine\n"


def test_an_unknown_command_is_named():
    result = run("-m", "pdop", "no-such-thing")
    assert result.stderr == "pdop: no-such-thing: no such script or command\n"
    assert result.returncode == 127
