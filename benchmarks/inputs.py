"""The seeded inputs that the engines are timed on."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Shape = tuple[int, ...]

PICTURE_MEAN = np.array([0.485, 0.456, 0.406], np.float32)
PICTURE_DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)

STREAM_PAGES = 40
LINES_PER_PAGE = 4
# PaddleOCR rounds a page's sides to multiples of 32, and scales a line to 48 rows.
PAGE_SIDES = range(320, 961, 32)
LINE_HEIGHT = 48
LINE_WIDTHS = range(64, 961)


def render_page(height: int, width: int, rng: np.random.Generator) -> Image.Image:
    page = Image.new("L", (width, height), 255)
    pen = ImageDraw.Draw(page)
    letters = list("abcdefghijklmnopqrstuvwxyz     ")
    top = 4
    while top < height:
        size = int(rng.integers(14, 36))
        line = "".join(rng.choice(letters, width // size + 1))
        left = int(rng.integers(width // 4 + 1))
        pen.text((left, top), line, fill=0, font=ImageFont.load_default(size))
        top += 2 * size
    return page


def make_input(shape: Shape, rng: np.random.Generator) -> NDArray[np.float32]:
    """Gives pages of text for a batch of colour pictures, and noise otherwise.

    On noise a text detector's output is all but zero, which any engine would match.
    """
    if len(shape) != 4 or shape[1] != 3:
        return rng.standard_normal(shape, np.float32)
    batch, _, height, width = shape
    pages = np.array(
        [render_page(height, width, rng) for _ in range(batch)], np.float32
    )
    mean, deviation = (x.reshape(3, 1, 1) for x in (PICTURE_MEAN, PICTURE_DEVIATION))
    return np.asarray((pages[:, np.newaxis] / 255 - mean) / deviation, np.float32)


def make_inputs(shapes: Sequence[Shape]) -> list[NDArray[np.float32]]:
    rng = np.random.default_rng(0)
    return [make_input(shape, rng) for shape in shapes]


def draw_stream() -> list[tuple[Shape, list[Shape]]]:
    """Returns the shapes of pages, each with those of its lines. None repeats."""
    rng = np.random.default_rng(0)
    sizes = [(height, width) for height in PAGE_SIDES for width in PAGE_SIDES]
    pages = rng.choice(sizes, STREAM_PAGES, replace=False)
    lines = rng.choice(LINE_WIDTHS, (STREAM_PAGES, LINES_PER_PAGE), replace=False)
    return [
        ((1, 3, *page), [(1, 3, LINE_HEIGHT, width) for width in widths])
        for page, widths in zip(pages.tolist(), lines.tolist(), strict=True)
    ]
