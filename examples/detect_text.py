"""Outlines the text in a picture with one of PaddleOCR's DB text detectors.

The detector gives each pixel the probability that it lies in the core of a line
of text. Each connected core is fitted with a rectangle, which is then grown back
to the size of the line. The defaults are those of PP-OCRv6_tiny_det; a model's
own are in its inference.yml.
"""

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

import pdop

# The detector halves its input five times, and adds the levels up again.
SIDE_MULTIPLE = 32
MEAN = np.array([0.485, 0.456, 0.406], np.float32)
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)
THINNEST_CORE = 3
OUTLINE_COLOUR = (230, 30, 60)

Points = NDArray[np.float64]


class Run(NamedTuple):
    """The pixels of one row from `begin` up to `end`."""

    row: int
    begin: int
    end: int


class Rectangle(NamedTuple):
    """Spans `low` to `high` along the two unit vectors in the rows of `axes`."""

    axes: Points
    low: Points
    high: Points

    def unclipped(self, ratio: float) -> "Rectangle":
        """Undoes the shrinking of the labels that the detector was trained on."""
        size = self.high - self.low
        margin = ratio * size.prod() / (2 * size.sum())
        return Rectangle(self.axes, self.low - margin, self.high + margin)

    def corners(self) -> Points:
        (left, top), (right, bottom) = self.low, self.high
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return np.array(corners, np.float64) @ self.axes


def to_input(picture: Image.Image, longest_side: int) -> NDArray[np.float32]:
    """Resizes an RGB picture and normalises it to a batch of one, in BGR order."""
    scale = min(1, longest_side / max(picture.size))
    width, height = (
        max(1, round(side * scale / SIDE_MULTIPLE)) * SIDE_MULTIPLE
        for side in picture.size
    )
    resized = picture.resize((width, height), Image.Resampling.BILINEAR)
    bgr = np.asarray(resized, np.float32)[..., ::-1] / 255
    normalised = (bgr - MEAN) / DEVIATION
    return np.ascontiguousarray(normalised.transpose(2, 0, 1)[np.newaxis], np.float32)


def connected_regions(mask: NDArray[np.bool_]) -> list[list[Run]]:
    """Groups the set pixels that touch, if only at a corner."""
    rows, edges = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    runs = list(map(Run, rows[::2].tolist(), edges[::2].tolist(), edges[1::2].tolist()))
    unvisited: dict[int, list[Run]] = {}
    for run in runs:
        unvisited.setdefault(run.row, []).append(run)

    regions = []
    for seed in runs:
        if seed not in unvisited[seed.row]:
            continue
        unvisited[seed.row].remove(seed)
        region = [seed]
        # The loop goes on to the runs that it appends.
        for run in region:
            for row in (run.row - 1, run.row + 1):
                for other in list(unvisited.get(row, [])):
                    if other.begin <= run.end and run.begin <= other.end:
                        unvisited[row].remove(other)
                        region.append(other)
        regions.append(region)
    return regions


def fit_rectangle(region: list[Run]) -> Rectangle:
    """Finds the smallest rectangle around a region, to a quarter of a degree."""
    points = np.array(
        [
            (x, y)
            for row, begin, end in region
            for x in (begin, end)
            for y in (row, row + 1)
        ]
    )
    angles = np.radians(np.arange(-45, 45, 0.25))
    cos, sin = np.cos(angles), np.sin(angles)
    axes = np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)
    projections = axes @ points.T
    low, high = projections.min(axis=2), projections.max(axis=2)
    best = (high - low).prod(axis=1).argmin()
    return Rectangle(axes[best], low[best], high[best])


def find_text(
    probability: NDArray[np.float32], threshold: float, min_score: float, unclip: float
) -> list[Points]:
    """Returns the four corners of each line of text, as (x, y)."""
    outlines = []
    for region in connected_regions(probability > threshold):
        pixels = [probability[row, begin:end] for row, begin, end in region]
        if np.concatenate(pixels).mean() < min_score:
            continue
        core = fit_rectangle(region)
        if min(core.high - core.low) >= THINNEST_CORE:
            outlines.append(core.unclipped(unclip).corners())
    return outlines


def draw_outlines(picture: Image.Image, outlines: list[Points]) -> None:
    pen = ImageDraw.Draw(picture, "RGBA")
    thickness = max(2, max(picture.size) // 600)
    for outline in outlines:
        corners = outline.ravel().tolist()
        pen.polygon(corners, fill=(*OUTLINE_COLOUR, 40))
        pen.line(corners + corners[:2], fill=OUTLINE_COLOUR, width=thickness)


def read_picture(path: Path) -> Image.Image:
    """Reads a picture as a viewer shows it: upright, and on white if transparent."""
    with Image.open(path) as stored:
        upright = ImageOps.exif_transpose(stored).convert("RGBA")
    paper = Image.new("RGBA", upright.size, "white")
    return Image.alpha_composite(paper, upright).convert("RGB")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the detector's folder")
    parser.add_argument("picture", type=Path, help="the picture to search")
    parser.add_argument("output", type=Path, help="the PNG file to write")
    for flag, default, meaning in [
        ("--longest-side", 1280, "larger pictures are shrunk to this many pixels"),
        ("--threshold", 0.2, "the probability above which a pixel is text"),
        ("--min-score", 0.4, "the mean probability that a region needs"),
        ("--unclip", 1.4, "how far regions are grown"),
    ]:
        parser.add_argument(
            flag, type=type(default), default=default, help=f"{meaning} ({default})"
        )
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    picture = read_picture(arguments.picture)
    x = to_input(picture, arguments.longest_side)

    maps = pdop.compile(arguments.model)(x)[0]
    if maps.shape != (1, 1, *x.shape[2:]):
        sys.exit(
            f"error: {arguments.model} is not a text detector: "
            f"it gave shape {maps.shape} for an input of shape {x.shape}"
        )

    outlines = find_text(
        maps[0, 0], arguments.threshold, arguments.min_score, arguments.unclip
    )
    to_picture = np.divide(picture.size, (x.shape[3], x.shape[2]))
    draw_outlines(picture, [outline * to_picture for outline in outlines])
    picture.save(arguments.output, "PNG")
    print(f"Text regions: {len(outlines)}, drawn in {arguments.output}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, Image.DecompressionBombError, pdop.Error) as error:
        sys.exit(f"error: {error}")
