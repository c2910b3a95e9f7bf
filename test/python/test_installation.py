"""The CMake package, the wheel, and the message in an environment that lacks a part."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

import pdop
from snippets import ROOT, snippets_of

INSTALLING = ROOT / "docs/installing.md"


def run(*command, **options):
    return subprocess.check_output(command, text=True, timeout=7200, **options)


def test_versions_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["version"] == pdop.__version__
    assert f"VERSION {pdop.__version__} " in (ROOT / "CMakeLists.txt").read_text()


def test_runtime_library_is_found():
    assert pdop.runtime_library().samefile(os.environ["PDOP_RUNTIME"])


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        (None, "MLIR's Python bindings are missing"),
        ("mlir/__init__.py", "PyPI's packages of that name are unrelated"),
        ("mlir/_mlir_libs/libMLIRPythonCAPI.so.20.1", "are version 20.1, not 19.1"),
    ],
)
def test_import_says_what_is_missing(tmp_path, file, problem):
    (tmp_path / "pdop").symlink_to(Path(pdop.__file__).parent)
    if file:
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).touch()
    # These flags hide the environment's packages.
    command = [sys.executable, "-SE", "-c", "import pdop"]
    errors = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True
    ).stderr
    assert "ImportError: PdOp needs MLIR and oneDNN from conda-forge" in errors
    assert problem in errors
    assert "-c conda-forge mlir-python-bindings=19.1.7" in errors


def test_cmake_package_is_found_after_moving(tmp_path):
    run("cmake", "--install", ROOT / "build", "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "second")
    assert (prefix / "include/PdOp/Dialect/PdOp/Base.td").exists()
    assert (prefix / "include/PdOp/Dialect/PdOp/Ops/Activation.h.inc").exists()
    assert "--pd-decompose" in run(prefix / "bin/pd-opt", "--help")
    run(
        *("cmake", "-S", ROOT / "examples/cmake", "-B", tmp_path / "build", "-GNinja"),
        *("-DCMAKE_CXX_COMPILER=clang++", f"-DCMAKE_PREFIX_PATH={prefix}"),
    )


@pytest.mark.installs
def test_cmake_example_as_documented():
    (block,) = (s for s in snippets_of(INSTALLING) if "cmake --install" in s.code)
    for folder in "installed", "example":
        shutil.rmtree(ROOT / "build" / folder, ignore_errors=True)
    assert "pd_op.relu" in run("bash", "-ec", block.code, cwd=ROOT)


@pytest.fixture
def follow():
    """Runs shell code as a new user, in a fresh clone and without any environment.

    The folders are the same each time, so that ccache serves all builds but the first.
    """
    home = Path(os.environ["PDOP_DEV_CACHE"], "installation")
    sources = home / "sources"
    for folder in sources, home / "envs":
        shutil.rmtree(folder, ignore_errors=True)
    run("git", "clone", "--quiet", ROOT, sources / "checkout")

    of_dev = ("PDOP_", "PYTHON", "CONDA_PREFIX")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(of_dev)}
    environment |= {
        "PATH": ":".join(
            folder
            for folder in os.environ["PATH"].split(":")
            if not folder.startswith((sys.prefix, str(ROOT)))
        ),
        "MAMBA_ROOT_PREFIX": str(home),
        "TMPDIR": str(sources),
        "PDOP_CACHE_LIMIT": "0",
        "SKBUILD_BUILD_DIR": "build/wheel",
        "CMAKE_CXX_COMPILER_LAUNCHER": shutil.which("ccache"),
        "CCACHE_BASEDIR": str(sources),
        "CCACHE_DIR": str(home / "ccache"),
        "CCACHE_COMPILERCHECK": "content",
    }

    def follow(*blocks):
        start = ['eval "$(micromamba shell hook -s bash)"', "set -eo pipefail"]
        script = "\n".join([*start, *blocks])
        return run("bash", "-c", script, cwd=follow.checkout, env=environment)

    follow.checkout = sources / "checkout"
    return follow


@pytest.mark.installs
def test_wheel_as_documented(follow):
    blocks = [s.code for s in snippets_of(INSTALLING) if s.language == "sh"]
    output = follow(*(code for code in blocks if "./dev" not in code))
    assert "Read 10 of 10 digits correctly." in output
    assert re.search(r"tensor<\d+x10xf32>", output)

    (wheel,) = follow.checkout.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"pdop/py.typed", "pdop/_native.pyi"} <= set(archive.namelist())
        for name in archive.namelist():
            assert os.fsencode(follow.checkout.parents[1]) not in archive.read(name)

    # Each environment must do without the checkout, and the second without the first.
    for name in "pdop", "pdop-run":
        output = follow(
            f"micromamba activate {name}",
            'cp -r examples "$CONDA_PREFIX" && cd "$CONDA_PREFIX"',
            "pip install --quiet pillow",
            "if pip show paddlepaddle; then exit 1; fi",
            "python examples/digits/demo.py --backend onednn",
            "python examples/custom_fusion.py",
            'rm -rf "$CONDA_PREFIX"',
        )
        assert "Read 10 of 10 digits correctly." in output


@pytest.mark.installs
def test_readme_as_documented(follow):
    blocks = [s.code for s in snippets_of(ROOT / "README.md") if s.language == "sh"]
    output = follow(*(code for code in blocks if "./dev" not in code))
    assert "Read 10 of 10 digits correctly." in output
