"""The libraries, the CMake package, the wheel, and installing from source."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import numpy as np
import pytest

import pdop
from harness.cases import BACKENDS
from harness.comparison import assert_reproduces
from harness.emulation import EmulatedModel, needs_emulator
from harness.references import LegacyReferences
from harness.trained import DETECTOR, RECOGNISER, find_trained_models
from snippets import ROOT, snippets_of
from test_legacy import draw_text
from zoo import MODELS

INSTALLING = ROOT / "docs/installing.md"
DIGITS = ROOT / "examples/digits"

needs_plain_build = pytest.mark.skipif(
    "libclang_rt.asan" in os.environ.get("LD_PRELOAD", ""),
    reason="a sanitized build has no private libraries",
)


def run(*command, **options):
    return subprocess.check_output(command, text=True, timeout=7200, **options)


def test_versions_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert project["version"] == pdop.__version__
    assert f"VERSION {pdop.__version__} " in (ROOT / "CMakeLists.txt").read_text()


def test_runtime_library_is_found():
    assert pdop.runtime_library().samefile(os.environ["PDOP_RUNTIME"])


@needs_plain_build
def test_the_libraries_keep_to_themselves():
    of_glibc = r"(ld-linux-x86-64|lib(c|dl|m|pthread|rt))\.so\.\d"
    libraries = list((Path(pdop.__file__).parent / "lib").iterdir())
    assert pdop.library() in [library.resolve() for library in libraries]
    for library in libraries:
        exports = run("llvm-nm", "--dynamic", "--defined-only", library)
        ours = "pdrt|_mlir_ciface_pdrt" if "runtime" in library.name else "pdop_"
        assert re.findall(rf" [^A] (?!{ours})\S+", exports) == []
        for needed in run("patchelf", "--print-needed", library).split():
            assert re.fullmatch(rf"{of_glibc}|libpdop_.*", needed)


@needs_plain_build
def test_c_example(tmp_path):
    example = ROOT / "examples/c/classify.c"
    flags = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    flags += [f"-I{pdop.include_dir()}", f"-Wl,-rpath,{pdop.library().parent}"]
    run("clang", *flags, example, pdop.library(), "-o", tmp_path / "classify")
    output = run(tmp_path / "classify", DIGITS / "model", DIGITS / "reference/x.npy")
    expected = np.load(DIGITS / "reference/probabilities.npy").argmax(1)
    assert output.split() == list(map(str, expected))


@pytest.mark.parametrize(
    "script",
    [
        "import pdop; assert not {'mlir', 'ml_dtypes'} & {*sys.modules};"
        "from mlir import ir",
        "from mlir import ir; import pdop",
    ],
)
def test_the_dialect_is_registered_in_either_order(script):
    check = "ir.Attribute.parse('#pd_op.dim<min = 1>', ir.Context())"
    run(sys.executable, "-c", f"import sys; {script}; {check}")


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
    output = run("bash", "-ec", block.code, cwd=ROOT)
    assert "pd_op.relu" in output
    assert "linalg.conv_2d_nchw_fchw" in output
    assert re.search(r"math\.exp %\w+ : tensor<", output)


@pytest.fixture(scope="module")
def installed_wheel(tmp_path_factory):
    """The wheel, and the folder of commands of an environment that has only it."""
    folder = tmp_path_factory.mktemp("wheel")
    # Two workers would gather the wheel's files in one place.
    with (ROOT / "build/wheel.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        run("hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=ROOT)
    (wheel,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/python", "-I", "-m", "pip", "install", "--quiet", wheel)
    return wheel, folder / "venv/bin"


@needs_plain_build
def test_wheel(tmp_path, installed_wheel):
    wheel, tools = installed_wheel
    assert wheel.stat().st_size < 100e6
    with zipfile.ZipFile(wheel) as archive:
        assert sum(file.file_size for file in archive.infolist()) < 300e6
        assert {"pdop/py.typed", "pdop/include/pdop.h"} <= set(archive.namelist())
        for name in archive.namelist():
            assert not name.endswith(".pth")
            contents = archive.read(name)
            assert not any(os.fsencode(f) in contents for f in (f"{ROOT}/", sys.prefix))
    verdict = " ".join(run("auditwheel", "show", wheel).split())
    assert re.search(r'platform tag: "manylinux_2_2[4-8]_x86_64"', verdict)

    bare = {"cwd": tmp_path, "env": {"PATH": "", "PDOP_CACHE_LIMIT": "0"}}
    run(
        tools / "pd-translate", "--import-paddle", DIGITS / "model", "-o=a.mlir", **bare
    )
    run(tools / "pd-opt", "--canonicalize", "a.mlir", "-o", "b.mlir", **bare)
    run(tools / "pd-compile", "b.mlir", "-o", "libdigits.so", **bare)
    sources = [("b.mlir", f"--backend={backend}") for backend in BACKENDS]
    for source in *sources, ("libdigits.so",):
        flags = [f"--input=x={DIGITS}/reference/x.npy", "--output=out.npz"]
        run(tools / "pd-run", *source, *flags, **bare)
        (found,) = np.load(tmp_path / "out.npz").values()
        expected = np.load(DIGITS / "reference/probabilities.npy")
        np.testing.assert_allclose(found, expected, atol=1e-5)

    command = [tools / "python", "-c", "from pdop import *; import pdop; pdop.load"]
    errors = subprocess.run(command, capture_output=True, text=True, **bare).stderr
    assert errors.splitlines()[-1].endswith("python=3.12 mlir-python-bindings=19.1.7")


TEXT_SHAPES = {
    DETECTOR: [(1, 96, 224), (2, 64, 32), (1, 160, 320)],
    RECOGNISER: [(1, 48, 320), (3, 48, 100), (1, 48, 17)],
}


@needs_plain_build
@needs_emulator
@pytest.mark.exhaustive
@pytest.mark.parametrize("target", ["x86_64-linux-gnu", "aarch64-linux-gnu"])
@pytest.mark.parametrize("name", [*TEXT_SHAPES, "resnet50", "bert"])
def test_libraries_from_the_wheel(name, target, installed_wheel, references, tmp_path):
    if name in TEXT_SHAPES:
        feeds = [[draw_text(*shape)] for shape in TEXT_SHAPES[name]]
        reference = LegacyReferences().of_model(find_trained_models() / name, feeds)
        tolerance = 1e-3
    else:
        reference, tolerance = (
            MODELS[name].reference(references),
            MODELS[name].tolerance,
        )
    library = tmp_path / "libmodel.so"
    flags = "-o", library, f"--target={target}"
    run(
        installed_wheel[1] / "pd-compile", reference.directory, *flags, env={"PATH": ""}
    )
    is_arm = target.startswith("aarch64")
    model = EmulatedModel(library, "cortex-a53") if is_arm else pdop.compile(library)
    assert_reproduces(model, reference.runs, tolerance)


@pytest.fixture
def follow(tmp_path):
    """Runs shell code as a new user, in a fresh clone and a new virtual environment.

    It keeps the development cache, so that ccache serves the build.
    """
    checkout = tmp_path / "checkout"
    run("git", "clone", "--quiet", ROOT, checkout)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    of_dev = ("PYTHON", "CONDA_PREFIX", "CCACHE_")
    environment = {k: v for k, v in os.environ.items() if not k.startswith(of_dev)}
    folders = environment["PATH"].split(":")
    folders = [f for f in folders if not f.startswith((sys.prefix, str(ROOT)))]
    environment["PATH"] = ":".join([str(tmp_path / "venv/bin"), *folders])
    environment["MAMBA_ROOT_PREFIX"] = str(tmp_path / "mamba")

    def follow(*blocks):
        command = ["bash", "-eo", "pipefail", "-c", "\n".join(blocks)]
        return run(*command, cwd=checkout, env=environment)

    return follow


@pytest.mark.installs
def test_readme_as_documented(follow):
    blocks = [s.code for s in snippets_of(ROOT / "README.md") if s.language == "sh"]
    output = follow(*(code for code in blocks if "./dev" not in code))
    assert "float32[64, 10]" in output


@pytest.mark.installs
def test_installing_as_documented(follow):
    blocks = [s.code for s in snippets_of(INSTALLING) if s.language == "sh"]
    output = follow(
        'eval "$(micromamba shell hook -s bash)"',
        *(code for code in blocks if "cmake" not in code),
    )
    assert re.search(r"tensor<\d+x10xf32>", output)
