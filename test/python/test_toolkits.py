"""The real toolkits on PdOp, with no Paddle installed and no network."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from harness.offline import WITH_LOOPBACK_ONLY, WITHOUT_NETWORK
from harness.pictures import render_line, render_page
from harness.trained import copy_for_toolkits

ROOT = Path(__file__).parents[2]
READER = Path(__file__).parent / "children/read_with_toolkit.py"
LINES = ["Invoice 2041", "Total 17.50"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds the models, a page, and a cache that the tests share."""
    folder = copy_for_toolkits(tmp_path_factory.mktemp("toolkits"))
    (folder / "pages").mkdir()
    render_page("\n".join(LINES), 128, 256).save(folder / "pages/page.png")
    return folder


def run(folder, *arguments, python="PDOP_TOOLKITS_PYTHON", prefix=WITHOUT_NETWORK):
    environment = os.environ | {
        "HOME": str(folder),
        "PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK": "True",
        "PDOP_CACHE_DIR": str(folder / "cache"),
        "PDOP_CACHE_LIMIT": "1G",
        "PDOP_VERIFY_PASSES": "0",
        "PYTHONPATH": f"{os.environ['PYTHONPATH']}:{READER.parent}",
    }
    command = [*prefix, os.environ[python], *map(str, arguments)]
    return subprocess.run(
        command,
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
        timeout=600,
    )


def output_of(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def assert_reads_page(folder, toolkit, **options):
    printed = output_of(
        folder, "-m", "pdop", READER, toolkit, ".", "pages/page.png", **options
    )
    (lines,) = json.loads(printed.splitlines()[-1])
    assert [text.replace(" ", "") for text, _ in lines] == [
        line.replace(" ", "") for line in LINES
    ]


@pytest.mark.parametrize("toolkit", ["paddleocr", "rapidocr"])
def test_unedited_script_reads_a_page(folder, toolkit):
    assert_reads_page(folder, toolkit)


@pytest.mark.frameworks
def test_paddleocr_2_reads_a_page(folder):
    assert_reads_page(folder, "paddleocr2", python="PDOP_OCR2_PYTHON")


def test_command_reads_a_page(folder):
    flags = [
        f"--text_{task}_model_{key}={value}"
        for task, role in (("detection", "det"), ("recognition", "rec"))
        for key, value in (("name", f"PP-OCRv4_mobile_{role}"), ("dir", role))
    ]
    steps = "doc_orientation_classify", "doc_unwarping", "textline_orientation"
    flags += [f"--use_{step}=False" for step in steps]
    result = run(
        folder,
        "-m",
        "pdop",
        "paddleocr",
        "ocr",
        "-i",
        "pages/page.png",
        *flags,
        "--engine=pdop",
    )
    assert result.returncode == 0 and "2041" in result.stderr, result.stderr


ENGINE = """
import paddleocr, pdop
from read_with_toolkit import load_paddleocr
pdop.patch()
set_threads = pdop.inference.Config.set_cpu_math_library_num_threads
pdop.inference.Config.set_cpu_math_library_num_threads = lambda config, threads: (
    print("threads", threads), set_threads(config, threads)
)
read = load_paddleocr(".", engine="pdop", cpu_threads=3)
print(*[text for text, _ in read("pages/page.png")])
try:
    load_paddleocr(".", engine="pdop", device="gpu")
except pdop.Error as error:
    print(error)
"""


def test_engine_takes_its_threads_and_refuses_a_gpu(folder):
    *threads, text, refusal = output_of(folder, "-c", ENGINE).splitlines()
    assert threads == ["threads 3"] * 2
    assert "2041" in text
    assert "CPU only" in refusal


CLASSIFY = """
import sys, pdop
pdop.patch()
from paddlex import create_model
model = create_model("PP-LCNet_x0_25_textline_ori", sys.argv[1], engine="pdop")
for result in model.predict(["upright.png", "turned.png"]):
    print(*result["label_names"])
"""


def test_paddlex_classifies(folder, published_model):
    line = render_line("Paddle models", 80, 320)
    line.save(folder / "upright.png")
    line.rotate(180).save(folder / "turned.png")
    model = published_model("lcnet_x0_25_textline_ori")
    assert output_of(folder, "-c", CLASSIFY, model).split() == [
        "0_degree",
        "180_degree",
    ]


MODELS = ["--det-folder=det", "--rec-folder=rec"]


def test_example_prints_the_text_and_draws_the_boxes(folder):
    printed = output_of(
        folder, ROOT / "examples/read_page.py", "pages/page.png", *MODELS
    )
    assert printed.replace(" ", "").split() == [line.replace(" ", "") for line in LINES]
    colours = Image.open(folder / "boxes.png").getcolors(1 << 16)
    assert (255, 0, 0) in [colour for _, colour in colours]


@pytest.mark.frameworks
def test_ray_example_reads_a_folder(folder):
    script = ROOT / "examples/read_pages_with_ray.py"
    printed = output_of(
        folder,
        script,
        "pages",
        *MODELS,
        python="PDOP_FRAMEWORKS_PYTHON",
        prefix=WITH_LOOPBACK_ONLY,
    )
    assert "page.png: Invoice" in printed
