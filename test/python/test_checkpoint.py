"""Trained ImageNet weights from Hugging Face, in Paddle's ResNet-18."""

import os
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import pdop
from harness.cases import BACKENDS
from harness.comparison import assert_far_apart, assert_reproduces
from harness.pictures import as_batch
from zoo.catalog import ANY_PICTURE, ANY_SIZE, defined

pytestmark = pytest.mark.downloads

DOWNLOAD = """
from huggingface_hub import hf_hub_download
print(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
"""

# ImageNet's numbers for the classes.
CROSSWORD = 918
CLOCKS = (409, 892)


def draw_crossword(side):
    picture = Image.new("RGB", (side, side), "white")
    pen, cell = ImageDraw.Draw(picture), side // 9
    blocked = np.random.default_rng(0).random((9, 9)) < 0.25
    for number, (row, column) in enumerate(np.ndindex(9, 9)):
        x, y = column * cell + 4, row * cell + 4
        fill = "black" if blocked[row, column] else None
        pen.rectangle((x, y, x + cell, y + cell), fill, "black")
        if number % 3 == 0:
            pen.text((x + 2, y), str(number // 3), "black", ImageFont.load_default(8))
    return picture


def draw_clock(side):
    picture = Image.new("RGB", (side, side), "tan")
    pen, centre = ImageDraw.Draw(picture), np.full(2, side / 2)

    def point(hour, radius):
        angle = hour * np.pi / 6
        return tuple(centre + radius * side * np.array([np.sin(angle), -np.cos(angle)]))

    pen.circle(tuple(centre), 0.46 * side, "white", "black", width=6)
    font = ImageFont.load_default(side // 10)
    for hour in range(1, 13):
        pen.text(point(hour, 0.36), str(hour), "black", font, anchor="mm")
    for hour, length in [(10, 0.2), (2, 0.3)]:
        pen.line([tuple(centre), point(hour, length)], "black", width=5)
    return picture


@pytest.fixture(scope="module")
def reference(references):
    command = [os.environ["PDOP_HUB_PYTHON"], "-c", DOWNLOAD]
    model = defined(
        "timm:trained_resnet18",
        "ResNet-18, trained",
        ANY_PICTURE,
        sizes=ANY_SIZE,
        checkpoint=subprocess.check_output(command, text=True).strip(),
    )
    feeds = [
        [as_batch(draw_crossword(224))],
        [as_batch(draw_clock(224))],
        [as_batch(draw_clock(288), draw_crossword(288))],
    ]
    return references.of_model(model.reference(references).directory, feeds)


@pytest.mark.parametrize("backend", BACKENDS)
def test_recognises_drawings_as_paddle_does(backend, reference):
    model = pdop.compile(reference.directory, backend)
    (crossword,), (clock,), _ = assert_reproduces(model, reference.runs)
    assert_far_apart(crossword, clock)
    assert crossword.argmax() == CROSSWORD
    assert clock.argmax() in CLOCKS
