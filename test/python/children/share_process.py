"""Imports PdOp and another framework in the given order, and checks both.

usage: share_process.py MODULE MODULE
"""

import importlib
import sys

# Nothing else may come first: NumPy alone can change which libraries are loaded.
for name in sys.argv[1:]:
    importlib.import_module(name)

from concurrent.futures import ThreadPoolExecutor  # noqa: E402
from pathlib import Path  # noqa: E402

import numpy as np  # noqa: E402

import pdop  # noqa: E402

DIGITS = Path(__file__).resolve().parents[3] / "examples/digits"
# Enough work that every framework shares it among its threads.
PICTURES = np.tile(np.load(DIGITS / "reference/x.npy"), (8, 1, 1, 1))
PROBABILITIES = np.tile(np.load(DIGITS / "reference/probabilities.npy"), (8, 1))
LEFT, RIGHT = np.random.default_rng(0).uniform(-1, 1, (2, 256, 256)).astype("f")
PRODUCT = np.einsum("ij,jk", LEFT.astype("d"), RIGHT.astype("d"))


def check(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-4)


def start_paddle():
    import paddle.inference

    config = paddle.inference.Config(str(DIGITS / "model"), "inference")
    config.enable_onednn()
    config.set_cpu_math_library_num_threads(2)
    predictor = paddle.inference.create_predictor(config)

    def run():
        check(predictor.run([paddle.to_tensor(PICTURES)])[0].numpy(), PROBABILITIES)
        check((paddle.to_tensor(LEFT) @ paddle.to_tensor(RIGHT)).numpy(), PRODUCT)

    return run


def start_torch():
    import torch

    torch.set_num_threads(2)
    left, right = torch.from_numpy(LEFT), torch.from_numpy(RIGHT)

    def run():
        check((left @ right).numpy(), PRODUCT)
        # The same product as a convolution, which PyTorch gives to its oneDNN.
        result = torch.conv2d(right.reshape(1, 256, 16, 16), left[..., None, None])
        check(result.reshape(256, 256).numpy(), PRODUCT)
        assert torch.get_num_threads() == 2

    return run


def start_onnxruntime():
    import onnx.parser
    import onnxruntime

    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["": 17]>
        product (float[256, 256] a, float[256, 256] b) => (float[256, 256] c) {
            c = MatMul(a, b)
        }""")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), options, ["CPUExecutionProvider"]
    )
    return lambda: check(session.run(None, {"a": LEFT, "b": RIGHT})[0], PRODUCT)


def start_numba():
    import numba

    @numba.njit(parallel=True)
    def multiply(left, right):
        result = np.zeros((256, 256))
        for i in numba.prange(256):
            for j in range(256):
                result[i] += left[i, j] * right[j]
        return result

    return lambda: check(multiply(LEFT, RIGHT), PRODUCT)


def start_pdop(backend, threads):
    model = pdop.compile(DIGITS / "model", backend, threads)
    return lambda: check(model(PICTURES)[0], PROBABILITIES)


def threads_started_by(run):
    tasks = Path("/proc/self/task")
    before = set(tasks.iterdir())
    run()
    return len(set(tasks.iterdir()) - before)


# oneDNN must run on our threads, and not on the other framework's.
assert threads_started_by(start_pdop("onednn", 1)) == 0
ours = [start_pdop("onednn", 3), start_pdop("auto", 3)]
assert threads_started_by(lambda: [run() for run in ours]) == 2

(other,) = set(sys.argv[1:]) - {"pdop"}
theirs = globals()[f"start_{other}"]()
for run in theirs, *ours, theirs:
    run()
with ThreadPoolExecutor() as pool:
    rounds = [pool.submit(run) for run in ours * 3]
    for _ in range(3):
        theirs()
    for future in rounds:
        future.result()
print("both are right")
