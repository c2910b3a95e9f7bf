"""Sharing a model between threads and processes."""

import copy
import multiprocessing
import operator
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import pdop
from small_network import SPIN, draw_picture, write_network


@pytest.fixture(scope="module")
def network(tmp_path_factory):
    return write_network(tmp_path_factory.mktemp("network"))


@pytest.fixture(scope="module", params=["auto", "onednn"])
def model(request, network):
    return pdop.compile(network, request.param, threads=2)


def check_eight_threads(model, pictures):
    expected = [model(picture)[0].tobytes() for picture in pictures]
    model.release_memory()
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda picture: model(picture)[0].tobytes(), pictures * 3)
        assert list(found) == expected * 3


def test_eight_threads_get_the_bits_of_one(model):
    shapes = np.random.default_rng(0).integers(1, (150, 150, 4), (16, 3))
    check_eight_threads(model, [draw_picture(*shape) for shape in shapes])


@pytest.mark.exhaustive
@pytest.mark.parametrize("backend", ["auto", "linalg", "onednn"])
def test_eight_threads_share_a_text_detector(published_model, backend):
    model = pdop.compile(published_model("ocrv6_tiny_det"), backend, threads=2)
    shapes = np.random.default_rng(0).integers(1, 24, (40, 2)) * 32
    check_eight_threads(model, [draw_picture(*shape) for shape in shapes])


def test_memory_may_be_released_during_calls(model):
    picture = draw_picture(60, 70)
    expected = model(picture)
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(model, picture) for _ in range(30)]
        for call in calls:
            model.release_memory()
            assert_array_equal(call.result(), expected)


def test_a_pickle_stands_alone(model):
    picture = draw_picture(30, 40)
    for twin in [pickle.loads(pickle.dumps(model)), copy.deepcopy(model)]:
        assert (twin.inputs, twin.outputs) == (model.inputs, model.outputs)
        assert twin.threads == 2
        assert_array_equal(twin(x=picture), model(picture))


def test_a_damaged_pickle_is_refused(model):
    pickled = bytearray(pickle.dumps(model))
    pickled[len(pickled) // 2] ^= 1
    with pytest.raises(pdop.Error, match="the compiled model is damaged"):
        pickle.loads(pickled)


@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_multiprocessing(model, method):
    picture = draw_picture(90, 80)
    expected = model(picture)
    with multiprocessing.get_context(method).Pool(1) as pool:
        found = pool.apply_async(operator.call, (model, picture)).get(timeout=60)
    assert_array_equal(found, expected)


PRELUDE = """
import os, signal, sys, threading, warnings
import numpy as np
import pdop

warnings.simplefilter("ignore", DeprecationWarning)

def run_in_child(action):
    if (child := os.fork()) == 0:
        signal.alarm(30)
        action()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0

def repeat_in_thread(action):
    def repeat():
        while not is_done.is_set():
            action()
    threading.Thread(target=repeat).start()

is_done = threading.Event()
"""

GIL_IS_RELEASED = """
spin = pdop.compile(sys.argv[2])
flags = np.zeros(2, np.int64)
threading.Timer(0.05, flags.fill, [1]).start()
assert spin(flags) == [1]
"""

BUSY_PARENT = """
model = pdop.compile(sys.argv[1], "onednn", threads=2)
x = np.ones((1, 3, 100, 100), np.float32)
expected = model(x)
sizes = iter(range(8, 10**9))
repeat_in_thread(lambda: model(x[:, :, :next(sizes) % 99 + 1]))
repeat_in_thread(lambda: pdop.compile(sys.argv[2]))

def work():
    np.testing.assert_array_equal(model(x), expected)
    assert pdop.compile(sys.argv[2])(np.ones(2, np.int64)) == [1]

try:
    for _ in range(5):
        run_in_child(work)
finally:
    is_done.set()
"""

THREADED_CONTEXT = """
from mlir import ir

others = [f"func.func private @f{n}() {{ return }}" for n in range(4)]
module = ir.Module.parse(open(sys.argv[2]).read() + "".join(others), ir.Context())
run_in_child(lambda: pdop.compile(module))
"""

STUCK_PARENT = """
pdop._fork._LONGEST_WAIT_SECONDS = 0.01
spin = pdop.compile(sys.argv[2])
flags = np.zeros(2, np.int64)
threading.Thread(target=spin, args=[flags]).start()
while not pdop._fork._running:
    pass

def work():
    with np.testing.assert_raises_regex(pdop.Error, "forked while another thread"):
        spin(np.ones(2, np.int64))

try:
    run_in_child(work)
finally:
    flags.fill(1)
"""


@pytest.mark.parametrize(
    "script",
    [GIL_IS_RELEASED, BUSY_PARENT, THREADED_CONTEXT, STUCK_PARENT],
    ids=["gil", "fork when busy", "fork with a context", "fork when stuck"],
)
def test_nothing_hangs(network, tmp_path, script):
    spin = tmp_path / "spin.mlir"
    spin.write_text(SPIN)
    command = [sys.executable, "-c", PRELUDE + script, network, spin]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")


MULTIPLY = """
import numpy as np, pdop
from harness.building import build_module
from pdop.dialects import pd_op
x = np.random.default_rng(0).integers(9, size=(200, 200)).astype(np.float32)
model = pdop.compile(build_module(pd_op.matmul, x.shape, x.shape), "onednn", threads=7)
assert (model(x, x)[0] == x @ x).all()
"""


def test_all_is_computed_when_no_worker_can_start():
    # Each thread's stack would be larger than the address space.
    script = 'ulimit -s 274877906944 && OPENBLAS_NUM_THREADS=1 exec "$@"'
    command = ["bash", "-c", script, "bash", sys.executable, "-c", MULTIPLY]
    subprocess.run(command, cwd=Path(__file__).parent, check=True)
