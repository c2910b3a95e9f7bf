"""pd-compile, and the libraries that it writes."""

import hashlib
import os
import pickle
import re
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pdop
import random_cases
import zoo
from harness.building import build_module
from harness.comparison import assert_matches
from harness.emulation import (
    ARM_COMPILER,
    ARM_EMULATOR,
    build_c,
    needs_emulator,
    unsanitized_environment,
    write_library,
)
from pdop.dialects import pd_op
from snippets import ROOT

DIGITS = ROOT / "examples/digits"
X = np.load(DIGITS / "reference/x.npy")
EXPECTED = np.load(DIGITS / "reference/probabilities.npy")
SHAPE = "x".join(map(str, X.shape))
EXAMPLE = ROOT / "examples/c/run.c"
STRICT = "-std=c99", "-Wall", "-Wextra", "-Werror", "-ldl"


def pd_compile(*arguments, **options):
    command = [shutil.which("pd-compile"), *arguments]
    options["env"] = os.environ | {"PATH": ""}
    return subprocess.run(command, capture_output=True, text=True, **options)


def compile_digits(library, *flags):
    result = pd_compile(DIGITS / "model", "-o", library, *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return library


def compile_function(function, library, *shapes):
    source = library.with_suffix(".mlir")
    pdop.save(build_module(function, *shapes), source)
    write_library(source, library)
    return library


def feed(*command, data=X, **options):
    options |= {"input": data.tobytes(), "env": unsanitized_environment()}
    return subprocess.run(command, capture_output=True, **options)


def assert_classifies(result):
    assert result.stderr == b""
    found = np.frombuffer(result.stdout, np.float32).reshape(EXPECTED.shape)
    assert_matches([found], [EXPECTED])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("libraries")


@pytest.fixture(scope="module")
def native(folder):
    return compile_digits(folder / "libdigits.so")


@pytest.fixture(scope="module")
def for_arm(folder):
    return compile_digits(folder / "libarm.so", "--target=aarch64-linux-gnu")


@pytest.fixture(scope="module")
def example(folder):
    return build_c("clang", EXAMPLE, folder / "run", *STRICT)


def test_c_example(example, native):
    assert_classifies(feed(example, native.name, SHAPE, cwd=native.parent))


@needs_emulator
def test_c_example_on_arm(for_arm, tmp_path):
    example = build_c(ARM_COMPILER, EXAMPLE, tmp_path / "run", *STRICT)
    assert_classifies(
        feed(*ARM_EMULATOR, "-cpu", "cortex-a53", example, for_arm, SHAPE)
    )


@needs_emulator
def test_a_cpu_without_avx2_gets_an_error(example, native, tmp_path):
    old = "qemu-x86_64", "-cpu", "Nehalem", example
    result = feed(*old, native, SHAPE)
    assert result.returncode == 1
    assert re.search(r"'x86-64-v3' cannot run .* lacks .*avx2", result.stderr.decode())
    older = compile_digits(tmp_path / "lib.so", "--cpu=x86-64-v2")
    assert_classifies(feed(*old, older, SHAPE))


@pytest.mark.parametrize("kind", ["native", "for_arm"])
def test_a_library_is_small_and_keeps_to_itself(kind, request):
    library = request.getfixturevalue(kind)
    report = subprocess.check_output(["llvm-readelf", "-dV", library], text=True)
    needed = set(re.findall(r"NEEDED.*\[(\w+)", report))
    assert {"libc"} <= needed <= {"libc", "libm", "libpthread", "ld"}
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", report))) <= 28
    command = ["llvm-nm", "--dynamic", "--defined-only", "-j", library]
    exports = subprocess.check_output(command, text=True).split()
    assert {"pdop_open", "pdop_run"} <= set(exports)
    assert all(name.startswith("pdop_") for name in exports)
    assert library.stat().st_size < 3e6


def test_python_loads_a_library(native):
    model = pdop.compile(native, threads=3)
    usual = pdop.compile(DIGITS / "model", "linalg", cpu="x86-64-v3")
    assert (model.inputs, model.outputs) == (usual.inputs, usual.outputs)
    assert model.threads == 3
    for x in X, X[:1], X[:0]:
        np.testing.assert_array_equal(model(x)[0], usual(x)[0])
    assert [k.label for k in model.profile(X)] == [k.label for k in usual.profile(X)]
    assert_matches(pickle.loads(pickle.dumps(model))(X), [EXPECTED])


@pytest.mark.parametrize("shape", [(2, 3, 28, 28), (1, 28, 28), (1, 1, 0, 5)])
def test_bad_inputs_get_the_errors_of_python(shape, example, native):
    x = np.zeros(shape, np.float32)
    with pytest.raises(pdop.Error) as usual:
        pdop.compile(DIGITS / "model")(x)
    result = feed(example, native, "x".join(map(str, shape)), data=x)
    assert result.stderr.decode() == f"error: {usual.value}\n"


def test_stated_dims_are_checked(tmp_path):
    model = pdop.compile(compile_digits(tmp_path / "lib.so", "--dims=x=N:max=3,1,?,?"))
    assert_matches(model(X[:3]), [EXPECTED[:3]])
    with pytest.raises(pdop.Error, match="3 must be at least N"):
        model(X)


def test_limits_hold(native):
    with pytest.raises(pdop.Error, match="memory limit is 1024"):
        pdop.compile(native, memory_limit="1K")(X)


def test_libraries_share_a_process(native, tmp_path):
    floor = compile_function(pd_op.floor, tmp_path / "lib.so", [None] * 4)
    models = [pdop.compile(library, threads=2) for library in (native, floor)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda model: model(X), models * 20))
    for found, expected in zip(results, [EXPECTED, np.floor(X)] * 20, strict=True):
        assert_matches(found, [expected])


def test_a_library_that_is_compiled_again_is_loaded_again(tmp_path):
    first, second = (
        pdop.compile(compile_function(function, tmp_path / "lib.so", [None]))
        for function in (pd_op.floor, pd_op.ceil)
    )
    x = np.float32([0.5])
    assert (first(x)[0], second(x)[0]) == (0, 1)


def test_a_library_that_changes_while_loaded_is_refused(native, tmp_path):
    library = shutil.copy(native, tmp_path / "lib.so")
    pdop.compile(library)
    os.utime(library, (0, 0))
    with pytest.raises(pdop.Error, match="overwritten while loaded"):
        pdop.compile(library)


def test_the_seed_reaches_libraries(references, tmp_path):
    source = references.of_case(random_cases.case.by_name["uniform/range"], "dynamic")
    write_library(source.directory, tmp_path / "lib.so")
    x = np.ones((9, 4), np.float32)
    pdop.seed(5)
    expected = pdop.compile(source.directory)(x)
    model = pdop.compile(tmp_path / "lib.so")
    assert_matches(model(x), expected)
    assert (model(x)[0] != expected[0]).any()
    pdop.seed(5)
    assert_matches(model(x), expected)


@pytest.mark.parametrize(
    ("size", "message"),
    [(500_000, "cut short"), (20, "cut short"), (0, "not a library")],
)
def test_a_cut_library_is_refused(size, message, native, tmp_path):
    (tmp_path / "lib.so").write_bytes(native.read_bytes()[:size])
    with pytest.raises(pdop.Error, match=rf"lib\.so: .*{message}"):
        pdop.compile(tmp_path / "lib.so")


def test_what_python_refuses(native, for_arm, tmp_path):
    with pytest.raises(pdop.Error, match="another target"):
        pdop.compile(for_arm)
    with pytest.raises(pdop.Error, match="not a library that pd-compile wrote"):
        pdop.compile(pdop.runtime_library())
    with pytest.raises(pdop.Error, match="compiled already"):
        pdop.compile(native, precision="fast")
    with pytest.raises(pdop.Error, match=r"inference\.json"):
        pdop.compile(shutil.copy(native, tmp_path / "inference.json"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("absent -o lib.so", "absent"),
        ("model -o lib.so --dims x=1,2", "input 'x'"),
        ("model -o lib.so --cpu abacus", "unknown CPU 'abacus'"),
        ("model -o lib.so --target riscv64-linux-gnu", "the target must be"),
        ("model -o lib.so --target aarch64-linux-musl", "the target must be"),
        ("model -o lib.so --target aarch64-linux-gnu --cpu znver4", "does not belong"),
        ("model -o absent/lib.so", "absent/lib.so: No such file"),
        ("model -o model", "must be a regular file"),
        ("model -o model/inference.json", "would replace the model's file"),
    ],
)
def test_a_failure_changes_no_file(arguments, message, tmp_path):
    shutil.copytree(DIGITS / "model", tmp_path / "model")
    (tmp_path / "lib.so").write_text("old")

    def read_all():
        return {p: p.read_bytes() for p in tmp_path.rglob("*") if p.is_file()}

    before = read_all()
    result = pd_compile(*arguments.split(), cwd=tmp_path)
    assert result.returncode == 1 and message in result.stderr
    assert read_all() == before


def test_a_failure_of_the_linker_changes_no_file(native, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (native.stat().st_size // 2,) * 2)

    library = tmp_path / "lib.so"
    library.write_text("old")
    result = pd_compile(DIGITS / "model", "-o", library, preexec_fn=limit_files)
    assert result.returncode != 0
    assert list(tmp_path.iterdir()) == [library] and library.read_text() == "old"


def test_the_output_may_have_any_name(tmp_path):
    (tmp_path / "@50%").mkdir()
    name = "@50%/@-lib é %1.so"
    assert pd_compile(DIGITS / "model", "-o", name, cwd=tmp_path).stderr == ""
    assert_matches(pdop.compile(tmp_path / name)(X), [EXPECTED])


def test_the_file_does_not_depend_on_the_cores_that_compile_it(tmp_path):
    def use_one_core():
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

    library = tmp_path / "lib.so"
    model = zoo.directory_of("mobilenet_v3_small")
    digests = []
    for restrict in None, use_one_core:
        assert pd_compile(model, "-o", library, preexec_fn=restrict).returncode == 0
        digests.append(hashlib.sha256(library.read_bytes()).hexdigest())
    assert digests[0] == digests[1]
