"""Renders the pictures that the digit classifier is trained and shown on."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

# Digits are drawn large and then shrunk, which keeps turned strokes smooth.
OVERSAMPLING = 2


def render_digit(
    digit: int, height: int, width: int, rng: np.random.Generator
) -> NDArray[np.float32]:
    """Draws a light digit on dark noise, at a random size, weight and angle."""
    canvas = Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING))
    side = min(canvas.size)
    shift_x, shift_y = rng.uniform(-0.06, 0.06, 2) * side
    ImageDraw.Draw(canvas).text(
        (canvas.width / 2 + shift_x, canvas.height / 2 + shift_y),
        str(digit),
        fill=255,
        font=ImageFont.load_default(round(side * rng.uniform(0.7, 1.0))),
        anchor="mm",
        stroke_width=int(rng.integers(3)),
    )
    turned = canvas.rotate(rng.uniform(-20, 20), Image.Resampling.BILINEAR)
    ink = np.asarray(turned.reduce(OVERSAMPLING)) / 255
    return np.asarray(ink + rng.normal(0, 0.08, ink.shape), np.float32)


def render_batch(
    digits: Iterable[int], height: int, width: int, rng: np.random.Generator
) -> NDArray[np.float32]:
    """Returns the model's input: one channel for each digit, as NCHW."""
    pictures = [render_digit(digit, height, width, rng) for digit in digits]
    return np.stack(pictures)[:, np.newaxis]
