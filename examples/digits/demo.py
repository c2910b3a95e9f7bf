"""Compiles the bundled Paddle model and has it read freshly rendered digits."""

import argparse
import io
import statistics
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rendering import render_batch

import pdop

MODEL = Path(__file__).resolve().parent / "model"
SIDE = 28
PICTURES_PER_ROW = 5
TIMED_SHAPES = [(1, 1, 28, 28), (10, 1, 28, 28), (64, 1, 36, 24)]
TIMED_RUNS = 51

# A braille character shows 4x2 pixels. These are the bits of its code point.
BRAILLE_BLANK = 0x2800
BRAILLE_BITS = np.array([[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]])


def draw(picture: NDArray[np.float32]) -> list[str]:
    """Returns the lines of text that show a SIDE x SIDE picture."""
    cells = (picture > 0.5).reshape(SIDE // 4, 4, SIDE // 2, 2)
    codes = np.einsum("yixj,ij->yx", cells, BRAILLE_BITS)
    return ["".join(chr(BRAILLE_BLANK + code) for code in row) for row in codes]


def show_predictions(model: pdop.Model, digits: list[int]) -> None:
    pictures = render_batch(digits, SIDE, SIDE, np.random.default_rng(1))
    (probabilities,) = model(pictures)

    cards = [
        [*draw(picture[0]), f"{row.argmax()} ({row.max():.1%})".center(SIDE // 2)]
        for picture, row in zip(pictures, probabilities, strict=True)
    ]
    for first in range(0, len(cards), PICTURES_PER_ROW):
        for pieces in zip(*cards[first : first + PICTURES_PER_ROW], strict=True):
            print(" ".join(pieces).rstrip())
    correct = np.count_nonzero(probabilities.argmax(axis=1) == digits)
    print(f"\nRead {correct} of {len(digits)} digits correctly.")


def median_seconds(model: pdop.Model, pictures: NDArray[np.float32]) -> float:
    times = []
    for _ in range(TIMED_RUNS):
        start = time.perf_counter()
        model(pictures)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def show_timing(model: pdop.Model) -> None:
    print(f"\nOne compilation serves every shape (median of {TIMED_RUNS} runs):")
    rng = np.random.default_rng(2)
    for shape in TIMED_SHAPES:
        seconds = median_seconds(model, rng.random(shape, np.float32))
        print(
            f"  {'x'.join(map(str, shape)):>10}  {seconds * 1e3:7.3f} ms"
            f"  {shape[0] / seconds:9,.0f} pictures/s"
        )


def parse_digits(text: str) -> list[int]:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected digits only, but got {text!r}")
    return [int(character) for character in text]


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev demo", description=__doc__)
    parser.add_argument(
        "digits",
        nargs="?",
        type=parse_digits,
        default="0123456789",
        help="the digits to render (default: %(default)s)",
    )
    parser.add_argument(
        "--backend", choices=["auto", "linalg", "onednn"], default="auto"
    )
    arguments = parser.parse_args()
    # Not every terminal's encoding has braille.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")

    print("Importing and compiling examples/digits/model ... ", end="", flush=True)
    start = time.perf_counter()
    model = pdop.compile(MODEL, backend=arguments.backend)
    print(f"{time.perf_counter() - start:.2f} s (backend {arguments.backend})\n")

    show_predictions(model, arguments.digits)
    show_timing(model)


if __name__ == "__main__":
    main()
