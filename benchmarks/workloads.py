"""The models that are benchmarked, and the inputs that they are given."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[1]
PUBLISHED_MODELS = Path(os.environ.get("PDOP_MODELS", ROOT.parent / "shared/models"))

# Each workload's model, and the shapes of its inputs.
NAMED = {
    "ocrv6_tiny_det": (PUBLISHED_MODELS / "ocrv6_tiny_det", "1x3x640x640"),
    "lcnet_x0_25_textline_ori": (
        PUBLISHED_MODELS / "lcnet_x0_25_textline_ori",
        "6x3x80x160",
    ),
    "digits": (ROOT / "examples/digits/model", "64x1x28x28"),
}
DEFAULTS = ["ocrv6_tiny_det", "lcnet_x0_25_textline_ori"]
BUNDLED = "digits"

SHAPE = r"[1-9][0-9]*(x[1-9][0-9]*)*"
PICTURE_MEAN = np.array([0.485, 0.456, 0.406])
PICTURE_DEVIATION = np.array([0.229, 0.224, 0.225])


class WorkloadError(Exception):
    """A workload is misspelt, or its model is not there."""


@dataclass(frozen=True)
class Workload:
    name: str
    program: Path
    shapes: str

    def make_inputs(self) -> list[NDArray[np.float32]]:
        rng = np.random.default_rng(0)
        return [
            make_input([int(extent) for extent in shape.split("x")], rng)
            for shape in self.shapes.split(",")
        ]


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


def make_input(shape: list[int], rng: np.random.Generator) -> NDArray[np.float32]:
    """Gives pages of text for a batch of colour pictures, and noise otherwise.

    On noise a text detector's output is all but zero, which any engine would match.
    """
    if len(shape) != 4 or shape[1] != 3:
        return rng.standard_normal(shape, np.float32)
    batch, _, height, width = shape
    pages = np.stack(
        [np.asarray(render_page(height, width, rng)) for _ in range(batch)]
    )
    normalised = (pages[..., np.newaxis] / 255 - PICTURE_MEAN) / PICTURE_DEVIATION
    return np.ascontiguousarray(normalised.transpose(0, 3, 1, 2), np.float32)


def find_program(model: Path) -> Path:
    """Returns the .json file of a model named by its folder, that file or its stem."""
    for program in (model / "inference.json", Path(f"{model}.json"), model):
        if program.suffix == ".json" and program.is_file():
            weights = program.with_suffix(".pdiparams")
            if not weights.is_file():
                raise WorkloadError(f"{weights} is missing")
            return program.resolve()
    raise WorkloadError(f"there is no Paddle model at {model}")


def parse_workload(text: str) -> Workload:
    if text in NAMED:
        model, shapes = NAMED[text]
        return Workload(text, find_program(model), shapes)
    path, _, shapes = text.rpartition(":")
    if not path or not re.fullmatch(f"{SHAPE}(,{SHAPE})*", shapes):
        raise WorkloadError(
            f"{text!r} is neither a workload's name ({', '.join(NAMED)}) "
            "nor of the form MODEL_PATH:1x3x640x640"
        )
    return Workload(path, find_program(Path(path)), shapes)


def default_workloads() -> list[Workload]:
    workloads = []
    for name in DEFAULTS:
        try:
            workloads.append(parse_workload(name))
        except WorkloadError as error:
            print(f"Skipping {name}: {error}.")
    if not workloads:
        print("PDOP_MODELS holds no published model, so the demo's model is used.\n")
    return workloads or [parse_workload(BUNDLED)]
