"""PdOp inside someone else's process: stopping calls, exiting, and scarce addresses."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from mlir import ir

import pdop
from small_network import DIGITS, SPIN

# The loop computes nothing, and only swaps two tensors.
ENDLESS = """
!x = tensor<1xf32>
!b = tensor<1xi1>
func.func @model(%x: !x {pd_op.name = "x"}, %go: !b {pd_op.name = "go"}) -> !x {
  %zero = pd_op.constant dense<0.0> : !x
  %last:2 = pd_op.while %go, %x, %zero : (!b, !x, !x) -> (!x, !x) {
  ^bb0(%first: !x, %second: !x):
    pd_op.yield %go, %second, %first : !b, !x, !x
  }
  return %last#0 : !x
}
"""

# Minutes of work in one kernel, on inputs that are small.
LONG_KERNEL = """
func.func @model(%x: tensor<1x1x?x?xf32>, %w: tensor<1x1x999x999xf32>)
    -> tensor<1x1x?x?xf32> {
  %0 = pd_op.conv2d %x, %w
      : (tensor<1x1x?x?xf32>, tensor<1x1x999x999xf32>) -> tensor<1x1x?x?xf32>
  return %0 : tensor<1x1x?x?xf32>
}
"""

PRELUDE = f"""
import os, signal, sys, threading, time
from pathlib import Path
import numpy as np
import pdop

DIGITS = {str(DIGITS)!r}
Path("spin.mlir").write_text({SPIN!r})
STOP, GO_ON = np.ones(2, np.int64), np.zeros(2, np.int64)
"""


@pytest.fixture
def run_script(tmp_path):
    def run_script(script):
        command = [sys.executable, "-c", PRELUDE + script]
        run = subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, timeout=120
        )
        assert (run.returncode, run.stderr) == (0, "")

    return run_script


def compile_text(text, **options):
    return pdop.compile(ir.Module.parse(text, ir.Context()), **options)


def test_a_time_limit_ends_a_loop_and_leaks_nothing():
    model = compile_text(SPIN, time_limit=0.2)
    assert model(np.ones(2, np.int64)) == [1]
    held = model.working_memory
    with pytest.raises(pdop.Error, match=r"exceeded its time limit of 0\.2 s"):
        model(np.zeros(2, np.int64))
    assert model.working_memory == held
    assert model(np.ones(2, np.int64)) == [1]


def test_a_time_limit_ends_one_long_kernel():
    model = compile_text(LONG_KERNEL, backend="linalg", time_limit=0.05)
    with pytest.raises(pdop.Error, match=r"conv2d.*time limit"):
        model(np.ones((1, 1, 4000, 4000), "f"), np.ones((1, 1, 999, 999), "f"))


def test_a_time_limit_from_the_command_line(tmp_path):
    (tmp_path / "endless.mlir").write_text(ENDLESS)
    np.save(tmp_path / "go.npy", [True])
    inputs = ["--random-input", "x=1", "--input", "go=go.npy"]
    command = ["pd-run", "endless.mlir", *inputs, "--time-limit", "0.1"]
    run = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert run.returncode == 1
    assert "the call exceeded its time limit of 0.1 s" in run.stderr


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), "1", True])
def test_bad_time_limits(seconds):
    with pytest.raises(pdop.Error, match="time_limit must be a positive number"):
        pdop.compile(DIGITS, time_limit=seconds)


def test_ctrl_c_interrupts_a_call(run_script):
    run_script("""
signal.signal(signal.SIGINT, signal.default_int_handler)
spin = pdop.compile("spin.mlir")
for _ in range(2):
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with np.testing.assert_raises(KeyboardInterrupt):
        spin(GO_ON)
    assert spin(STOP) == [1]
spin.release_memory()
assert spin.working_memory == 0
""")


def test_a_handler_that_raises_nothing_lets_the_call_go_on(run_script):
    run_script("""
spin = pdop.compile("spin.mlir")
signal.signal(signal.SIGALRM, lambda *_: GO_ON.fill(spin(STOP)[0].item()))
signal.setitimer(signal.ITIMER_REAL, 0.05)
assert spin(GO_ON) == [1]
""")


@pytest.mark.parametrize(
    "work",
    [
        "spin(GO_ON)",
        "digits(np.ones((1, 1, 28, 28), 'f'))",
        "digits(np.ones((1, 1, 28, np.random.randint(8, 999)), 'f'))",
        "pdop.compile(DIGITS)",
    ],
    ids=["endless call", "short calls", "new shapes", "compiling"],
)
def test_exit_while_a_daemon_thread_is_inside(run_script, work):
    run_script(f"""
spin, digits = pdop.compile("spin.mlir"), pdop.compile(DIGITS, "onednn")
def repeat():
    while True:
        {work}
threading.Thread(target=repeat, daemon=True).start()
time.sleep(0.2)
""")


def test_the_caller_keeps_its_affinity(run_script):
    run_script("""
os.environ["OMP_PROC_BIND"] = "true"
os.environ.pop("OMP_NUM_THREADS", None)
mask = os.sched_getaffinity(0)
pdop.compile(DIGITS, "onednn", threads=2)(np.ones((64, 1, 28, 28), "f"))
assert os.sched_getaffinity(0) == mask
os.sched_setaffinity(0, [min(mask)])
assert pdop.compile("spin.mlir").threads == 1
""")


def test_code_loads_into_holes_that_are_far_apart(run_script, published_model):
    """The objects of one model find room only on either side of 3 GB."""
    run_script(f"""
import mmap, pickle
model = pdop.compile({str(published_model("ocrv6_tiny_det"))!r})
x = np.ones((1, 3, 32, 32), "f")
expected, image = model(x), pickle.dumps(model)

def find_address(mapping):
    return np.frombuffer(mapping, np.uint8).ctypes.data

room = [mmap.mmap(-1, 16 << 10) for _ in range(2000)]
wall = mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE, mmap.PROT_READ)
plugs = [mmap.mmap(-1, 4096, mmap.MAP_PRIVATE)]
while find_address(plugs[-1]) > find_address(wall):
    plugs.append(mmap.mmap(-1, 4096, mmap.MAP_PRIVATE))
# The one hole on this side grows until it has room for every object.
for _ in range(40):
    room.pop().close()
    np.testing.assert_array_equal(pickle.loads(image)(x), expected)
""")


def test_weights_that_are_cut_while_they_load(run_script, tmp_path):
    shutil.copy(DIGITS / "inference.json", tmp_path)
    run_script("""
import contextlib
os.environ |= {"PDOP_CACHE_LIMIT": "4G", "PDOP_CACHE_DIR": "cache"}
weights = Path("inference.pdiparams").resolve()
with weights.open("wb") as file:
    file.truncate(2 << 30)

def is_being_read():
    for link in Path("/proc/self/fd").iterdir():
        # The other thread may have closed it since.
        with contextlib.suppress(FileNotFoundError):
            if link.readlink() == weights:
                return True
    return str(weights) in Path("/proc/self/maps").read_text()

def cut():
    while not is_being_read():
        pass
    time.sleep(0.01)
    os.truncate(weights, 100)

threading.Thread(target=cut, daemon=True).start()
message = "inference.pdiparams: the file changed while it was being read"
with np.testing.assert_raises_regex(pdop.Error, message):
    pdop.compile(".")
""")
