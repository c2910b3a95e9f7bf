"""The cache of compiled models on disk."""

import os
import pickle
import pty
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from mlir import ir
from numpy.testing import assert_array_equal

import pdop
from pdop import _progress
from small_network import DIGITS

X = np.float32([1, 2])


def program(addend):
    return f"""
    func.func @model(%x: tensor<?xf32> {{pd_op.name = "x"}}) -> tensor<?xf32> {{
      %c = pd_op.constant dense<[{addend}.0, 0.5]> : tensor<2xf32>
      %0 = pd_op.add %x, %c : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
      return %0 : tensor<?xf32>
    }}"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PDOP_CACHE_LIMIT")
    monkeypatch.setenv("PDOP_CACHE_DIR", str(tmp_path / "a cache é"))
    return tmp_path / "a cache é"


@pytest.fixture
def is_hit(folder, tmp_path):
    """Compiles a model, checks its result, and says whether it was in the cache."""

    def compile_and_check(addend=1, **options):
        path = tmp_path / "model.mlir"
        path.write_text(program(addend))
        model = pdop.compile(path, **options)
        assert_array_equal(model(x=X), [X + np.float32([addend, 0.5])])
        return model.from_cache

    return compile_and_check


def test_the_second_compilation_is_a_hit(is_hit, folder):
    assert [is_hit(), is_hit(), is_hit(threads=1, memory_limit="1M")] == [0, 1, 1]
    assert folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "change",
    [
        {"addend": 2},
        {"backend": "linalg"},
        {"cpu": "x86-64-v2"},
        {"dims": {"x": [2]}},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_change_is_a_miss(is_hit, change):
    assert [is_hit(), is_hit(**change), is_hit(**change), is_hit()] == [0, 0, 1, 1]


def test_a_module_is_known_by_its_contents(folder):
    modules = [ir.Module.parse(program(n), ir.Context()) for n in (1, 2, 1)]
    assert [pdop.compile(module).from_cache for module in modules] == [0, 0, 1]


def test_weights_count_but_paths_and_times_do_not(folder, tmp_path):
    x = np.ones((1, 1, 28, 28), np.float32)
    (expected,) = pdop.compile(DIGITS)(x)
    copy = shutil.copytree(DIGITS, tmp_path / "copy")
    model = pdop.compile(copy)
    assert model.from_cache
    assert_array_equal(model(x)[0], expected)

    weights = copy / "inference.pdiparams"
    times = weights.stat()
    weights.write_bytes(weights.read_bytes()[:-4] + np.float32(99).tobytes())
    os.utime(weights, ns=(times.st_atime_ns, times.st_mtime_ns))
    (changed,) = pdop.compile(copy)(x)
    assert not np.array_equal(changed, expected)
    assert_array_equal(pdop.compile(DIGITS, weights=weights)(x)[0], changed)

    weights.unlink()
    with pytest.raises(pdop.Error, match=r"inference\.pdiparams"):
        pdop.compile(copy)


def flip_byte(index):
    def damage(entry):
        contents = bytearray(entry.read_bytes())
        contents[index] ^= 1
        entry.write_bytes(contents)

    return damage


def replace_with_pipe(entry):
    entry.unlink()
    os.mkfifo(entry)


DAMAGE = {
    "weight": flip_byte(0),
    "code": flip_byte(300),
    "description": flip_byte(-40),
    "footer": flip_byte(-27),
    "truncated": lambda entry: os.truncate(entry, entry.stat().st_size // 2),
    "empty": lambda entry: os.truncate(entry, 0),
    "zeros": lambda entry: entry.write_bytes(bytes(entry.stat().st_size)),
    "pipe": replace_with_pipe,
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_entry_is_rebuilt(is_hit, folder, damage):
    is_hit()
    damage(*folder.iterdir())
    assert [is_hit(), is_hit()] == [False, True]


def test_an_entry_of_another_model_is_rebuilt(is_hit, folder):
    is_hit(1)
    (first,) = folder.iterdir()
    is_hit(2)
    (second,) = set(folder.iterdir()) - {first}
    shutil.copy(second, first)
    assert [is_hit(1), is_hit(1)] == [False, True]


def test_another_build_takes_neither_entries_nor_pickles(is_hit, folder, tmp_path):
    is_hit()
    (entry,) = folder.iterdir()
    build = bytes.fromhex(re.search(rb'"build":"(\w+)', entry.read_bytes())[1].decode())
    native = pdop.library()
    package = shutil.copytree(Path(pdop.__file__).parent, tmp_path / "pdop")
    other = package / "lib" / native.name
    other.write_bytes(native.read_bytes().replace(build, build[::-1]))

    script = """if True:
        import pickle, sys, pdop
        assert not pdop.compile("model.mlir").from_cache
        pickle.load(sys.stdin.buffer)
    """
    run = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(pdop.compile(tmp_path / "model.mlir")),
        cwd=tmp_path,
        capture_output=True,
    )
    assert b"pdop.Error: the model was compiled by another build" in run.stderr


def test_an_entry_of_another_user_is_rebuilt(is_hit, folder):
    if os.geteuid() != 0:
        pytest.skip("only root can give a file away")
    is_hit()
    os.chown(*folder.iterdir(), 12345, -1)
    assert [is_hit(), is_hit()] == [False, True]


def test_a_loaded_model_does_not_depend_on_its_entry(is_hit, folder, tmp_path):
    is_hit()
    model = pdop.compile(tmp_path / "model.mlir")
    DAMAGE["zeros"](*folder.iterdir())
    assert_array_equal(model(X), [[2, 2.5]])


def test_the_least_recently_used_entry_goes_first(is_hit, folder, monkeypatch):
    is_hit(1)
    (entry,) = folder.iterdir()
    limit = entry.stat().st_size * 5 // 2
    monkeypatch.setenv("PDOP_CACHE_LIMIT", str(limit))
    is_hit(2)
    for entry in folder.iterdir():
        os.utime(entry, (1, 1))
    assert is_hit(1)
    is_hit(3)
    assert sum(entry.stat().st_size for entry in folder.iterdir()) <= limit
    assert [is_hit(1), is_hit(3), is_hit(2)] == [True, True, False]


def test_only_our_own_files_are_removed(is_hit, folder):
    folder.mkdir()
    for name in ["notes.txt", "abandoned.pdop-draft", "running.pdop-draft"]:
        (folder / name).touch()
        if not name.startswith("running"):
            os.utime(folder / name, (1, 1))
    is_hit()
    others = {file.name for file in folder.iterdir() if file.suffix != ".pdop-cache"}
    assert others == {"notes.txt", "running.pdop-draft"}


@pytest.mark.parametrize(("limit", "cache"), [("0", True), ("1K", True), ("", False)])
def test_nothing_is_stored(is_hit, folder, monkeypatch, limit, cache):
    monkeypatch.setenv("PDOP_CACHE_LIMIT", limit)
    assert not is_hit(cache=cache)
    assert not folder.exists()


def test_choice_of_folder(is_hit, tmp_path, monkeypatch):
    is_hit(cache=tmp_path / "given")
    monkeypatch.delenv("PDOP_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    is_hit()
    monkeypatch.delenv("XDG_CACHE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    is_hit()
    folders = {entry.parent for entry in tmp_path.rglob("*.pdop-cache")}
    assert folders == {tmp_path / n for n in ["given", "xdg/pdop", "home/.cache/pdop"]}


# Not even root can write to these.
@pytest.mark.parametrize("unwritable", ["/proc", "/proc/absent", "/dev/null/folder"])
def test_an_unwritable_folder_is_no_error(is_hit, unwritable, capfd):
    assert [is_hit(cache=unwritable), is_hit(cache=unwritable)] == [False, False]
    assert capfd.readouterr() == ("", "")


def test_a_failed_write_leaves_nothing(is_hit, folder, tmp_path):
    is_hit(cache=False)
    script = """if True:
        import resource, sys, pdop
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        pdop.compile(sys.argv[1])
    """
    command = [sys.executable, "-B", "-c", script, tmp_path / "model.mlir"]
    subprocess.run(command, check=True, timeout=60)
    assert list(folder.iterdir()) == []


def test_writers_at_once_leave_one_whole_entry(is_hit, folder, tmp_path):
    is_hit(cache=False)
    with ThreadPoolExecutor(4) as pool:
        for model in pool.map(pdop.compile, [tmp_path / "model.mlir"] * 8):
            assert_array_equal(model(X), [[2, 2.5]])
    assert len(list(folder.iterdir())) == 1
    assert is_hit()


def test_bad_settings(is_hit, monkeypatch):
    with pytest.raises(pdop.Error, match="cache must be True, False or a folder"):
        is_hit(cache=1)
    monkeypatch.setenv("PDOP_CACHE_LIMIT", "plenty")
    with pytest.raises(pdop.Error, match=r"PDOP_CACHE_LIMIT must be .* not 'plenty'"):
        is_hit()


def test_progress_is_shown_only_on_a_terminal(monkeypatch, capfd):
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    with _progress.show_progress("model"):
        time.sleep(0.01)
    assert capfd.readouterr().err == ""

    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", 0) as shown, os.fdopen(terminal, "w") as stream:
        monkeypatch.setattr(sys, "stderr", stream)
        pdop.compile(DIGITS)
        text = b""
        while not text.endswith(b"\r\033[K"):
            text += shown.read(4096)
    assert text.startswith(b"\rpdop: ") and b" of 4, " in text
