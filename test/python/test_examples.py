"""Runs the examples as their users do."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "examples/digits/demo.py"
DETECT_TEXT = ROOT / "examples/detect_text.py"


def run(script, *arguments, **environment):
    return subprocess.run(
        [sys.executable, script, *arguments],
        capture_output=True,
        text=True,
        check=False,
        env=os.environ | environment,
    )


def predictions(output):
    return "".join(re.findall(r"(\d) \([\d.]+%\)", output))


def test_demo_reads_every_digit():
    result = run(DEMO)
    assert result.returncode == 0, result.stderr
    assert predictions(result.stdout) == "0123456789"
    assert "Read 10 of 10 digits correctly." in result.stdout
    assert re.search(r"64x1x36x24 +[\d.]+ ms", result.stdout)


def test_demo_reads_given_digits_in_an_ascii_terminal():
    result = run(DEMO, "2718281", "--backend=linalg", PYTHONIOENCODING="ascii")
    assert result.returncode == 0, result.stderr
    assert predictions(result.stdout) == "2718281"


def test_demo_refuses_letters():
    result = run(DEMO, "12a")
    assert result.returncode == 2
    assert "expected digits only, but got '12a'" in result.stderr


@pytest.fixture(scope="module")
def example():
    return runpy.run_path(str(DETECT_TEXT))


@pytest.fixture
def detector():
    models = Path(os.environ.get("PDOP_MODELS", ROOT.parent / "shared/models"))
    folder = models / "ocrv6_tiny_det"
    if not (folder / "inference.pdiparams").exists():
        pytest.skip(f"PDOP_MODELS has no trained {folder.name}")
    return folder


def test_input_is_normalised_bgr_in_multiples_of_32(example):
    x = example["to_input"](Image.new("RGB", (1000, 10), "red"), longest_side=500)
    assert (x.shape, x.dtype) == ((1, 3, 32, 512), np.float32)
    expected = [-0.485 / 0.229, -0.456 / 0.224, (1 - 0.406) / 0.225]
    np.testing.assert_allclose(x[0, :, 0, 0], expected, rtol=1e-6)


def test_regions_join_at_corners_and_around_bends(example):
    rows = [
        "#.#..#..",
        "#.#...#.",
        "###....#",
        "....#...",
    ]
    mask = np.array([list(row) for row in rows]) == "#"
    regions = example["connected_regions"](mask)
    sizes = [sum(end - begin for _, begin, end in region) for region in regions]
    assert sizes == [7, 3, 1]


def test_cores_are_grown_unless_faint_or_thin(example):
    probability = np.zeros((64, 96), np.float32)
    probability[10:20, 20:60] = 0.9
    probability[30:40, 20:60] = 0.3
    probability[50:52, 20:60] = 0.9
    (outline,) = example["find_text"](
        probability, threshold=0.2, min_score=0.4, unclip=1.5
    )
    # The margin is 1.5 x area / perimeter, which is 6.
    np.testing.assert_allclose(outline, [(14, 4), (66, 4), (66, 26), (14, 26)])


def test_a_slanted_core_gets_a_slanted_outline(example):
    corners = [(20, 10), (100, 70), (94, 78), (14, 18)]
    core = Image.new("F", (128, 96))
    ImageDraw.Draw(core).polygon(corners, fill=1)
    (outline,) = example["find_text"](
        np.asarray(core), threshold=0.2, min_score=0.4, unclip=0
    )
    np.testing.assert_allclose(outline, corners, atol=2)


def test_detector_outlines_each_line_and_nothing_else(detector, tmp_path):
    page = Image.new("RGB", (500, 300), "white")
    pen = ImageDraw.Draw(page)
    font = ImageFont.load_default(32)
    lines = {(40, 50): "Compile the model once", (150, 200): "Run every shape"}
    for origin, text in lines.items():
        pen.text(origin, text, fill="black", font=font)
    page.save(tmp_path / "page.png")

    result = run(DETECT_TEXT, detector, tmp_path / "page.png", tmp_path / "found.png")
    assert result.returncode == 0, result.stderr
    assert "Text regions: 2," in result.stdout

    with Image.open(tmp_path / "found.png") as found:
        marked = (np.asarray(found) != np.asarray(page)).any(axis=2)
    for origin, text in lines.items():
        left, top, right, bottom = pen.textbbox(origin, text, font)
        assert marked[top:bottom, left:right].mean() > 0.9
        marked[top - 20 : bottom + 20, left - 20 : right + 20] = False
    assert not marked.any()


def test_detector_leaves_a_transparent_picture_blank(detector, tmp_path):
    Image.new("RGBA", (70, 45)).save(tmp_path / "blank.png")
    result = run(DETECT_TEXT, detector, tmp_path / "blank.png", tmp_path / "found.png")
    assert "Text regions: 0," in result.stdout, result.stderr
    with Image.open(tmp_path / "found.png") as found:
        assert found.getcolors() == [(70 * 45, (255, 255, 255))]


@pytest.mark.parametrize(
    ("picture", "culprit"),
    [("absent.png", "absent.png"), ("words.txt", "words.txt"), ("ok.png", "no-model")],
)
def test_detect_text_names_the_file_it_cannot_read(picture, culprit, tmp_path):
    (tmp_path / "words.txt").write_text("not a picture")
    Image.new("RGB", (32, 32)).save(tmp_path / "ok.png")
    output = tmp_path / "found.png"
    result = run(DETECT_TEXT, tmp_path / "no-model", tmp_path / picture, output)
    assert result.returncode == 1
    assert result.stderr.startswith("error: ")
    assert culprit in result.stderr
    assert not output.exists()
