"""Trains the digit classifier with Paddle and exports it.

Writes model/, which the demo runs, and reference/, which holds one input and
Paddle's result for it. Both are committed, so this is needed only to change them:

    pip install --requirement test/python/requirements.txt
    python examples/digits/train.py
"""

from pathlib import Path

import numpy as np
import paddle
from paddle import nn
from rendering import render_batch

HERE = Path(__file__).resolve().parent
SEED = 0
STEPS = 600
BATCH = 32
SMALLEST_SIDE, LARGEST_SIDE = 20, 36


def conv_norm(inputs: int, outputs: int, window: int, groups: int = 1) -> nn.Layer:
    conv = nn.Conv2D(
        inputs, outputs, window, padding=window // 2, groups=groups, bias_attr=False
    )
    return nn.Sequential(conv, nn.BatchNorm2D(outputs))


class SeparableResidual(nn.Layer):  # type: ignore[misc]
    """Adds a depthwise and a pointwise convolution of its input to that input."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            conv_norm(channels, channels, 5, groups=channels),
            nn.Hardswish(),
            conv_norm(channels, channels, 1),
        )

    def forward(self, x: paddle.Tensor) -> paddle.Tensor:
        return x + self.branch(x)


def build_network() -> nn.Layer:
    """Maps pictures of any size to ten logits each."""
    return nn.Sequential(
        conv_norm(1, 16, 3),
        nn.Hardswish(),
        nn.MaxPool2D(2),
        conv_norm(16, 32, 3),
        nn.ReLU(),
        nn.MaxPool2D(2),
        SeparableResidual(32),
        conv_norm(32, 64, 1),
        nn.ReLU(),
        nn.AdaptiveAvgPool2D(1),
        nn.Flatten(),
        nn.Linear(64, 10),
    )


def random_batch(rng: np.random.Generator) -> tuple[paddle.Tensor, paddle.Tensor]:
    """Returns fresh pictures, all of one random size, and their digits."""
    height, width = rng.integers(SMALLEST_SIDE, LARGEST_SIDE + 1, 2).tolist()
    digits = rng.integers(10, size=BATCH)
    pictures = render_batch(digits.tolist(), height, width, rng)
    return paddle.to_tensor(pictures), paddle.to_tensor(digits)


def train(network: nn.Layer, rng: np.random.Generator) -> None:
    schedule = paddle.optimizer.lr.CosineAnnealingDecay(0.01, STEPS)
    optimizer = paddle.optimizer.Adam(schedule, parameters=network.parameters())
    for step in range(1, STEPS + 1):
        pictures, digits = random_batch(rng)
        loss = nn.functional.cross_entropy(network(pictures), digits)
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        schedule.step()
        if step % 100 == 0:
            print(f"step {step} of {STEPS}: loss {float(loss):.4f}", flush=True)


def report_accuracy(classifier: nn.Layer, rng: np.random.Generator) -> None:
    batches = [random_batch(rng) for _ in range(30)]
    correct = sum(
        int((classifier(pictures).argmax(axis=1) == digits).sum())
        for pictures, digits in batches
    )
    print(f"{correct} of {len(batches) * BATCH} new pictures classified correctly")


def export(classifier: nn.Layer, stem: Path) -> None:
    x = paddle.static.InputSpec([None, 1, None, None], "float32", "x")
    static = paddle.jit.to_static(classifier, input_spec=[x], full_graph=True)
    paddle.jit.save(static, str(stem))


def write_reference(stem: Path, folder: Path, rng: np.random.Generator) -> None:
    """Stores an input, and what Paddle computes from it with the exported files."""
    pictures = render_batch([2, 7, 3, 8], 27, 30, rng)
    # A confident softmax hides errors in the logits, so overlay two of the digits.
    pictures[2:] = (pictures[2:] + pictures[:2]) / 2
    probabilities = paddle.jit.load(str(stem))(paddle.to_tensor(pictures))
    folder.mkdir(exist_ok=True)
    np.save(folder / "x.npy", pictures)
    np.save(folder / "probabilities.npy", probabilities.numpy())


def main() -> None:
    paddle.seed(SEED)
    rng = np.random.default_rng(SEED)
    network = build_network()
    train(network, rng)

    classifier = nn.Sequential(network, nn.Softmax())
    classifier.eval()
    report_accuracy(classifier, rng)
    stem = HERE / "model" / "inference"
    export(classifier, stem)
    write_reference(stem, HERE / "reference", rng)


if __name__ == "__main__":
    main()
