"""Reads whole pages with RapidOCR on each engine: time, memory and text."""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from machine import cpu_name
from PIL import Image, ImageDraw, ImageFont

from harness.offline import WITHOUT_NETWORK
from harness.trained import copy_for_toolkits, find_models_in_wheel

WORKER = Path(__file__).with_name("page_worker.py")
ENGINES = {
    "pdop": "PdOp",
    "paddle": "Paddle",
    "onnxruntime": "ONNX Runtime",
    "openvino": "OpenVINO",
}
VOCABULARY = (
    "account amount balance Berlin contract copy date delivery due form invoice item "
    "Monday number order page paid payment quantity receipt report signed the total"
)
WORDS = VOCABULARY.split()


def render_page(generator: random.Random, longest_side: int) -> Image.Image:
    height = generator.randint(longest_side * 2 // 3, longest_side)
    width = generator.randint(height * 2 // 3, height)
    paper = generator.choice(["white", "ivory", "gainsboro"])
    page = Image.new("RGB", (width, height), paper)
    top = 20
    while top < height - 60:
        font = ImageFont.load_default(generator.randint(16, 32))
        words = [*generator.sample(WORDS, generator.randint(1, 7)), str(top * 7)]
        while font.getlength(" ".join(words)) > width - 80 and len(words) > 1:
            words.pop(0)
        ink = generator.choice(["black", "navy", "maroon"])
        place = generator.randint(10, 60), top
        ImageDraw.Draw(page).text(place, " ".join(words), ink, font)
        top += generator.randint(45, 90)
    return page


class Reader:
    """A process that holds one engine's models."""

    def __init__(self, engine: str, folder: Path, threads: int) -> None:
        self._process = subprocess.Popen(
            [*WITHOUT_NETWORK, os.environ["PDOP_PEERS_PYTHON"], WORKER, engine, folder],
            env=os.environ | {"OMP_NUM_THREADS": str(threads), "HOME": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def read(self, page: Path) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        print(page, file=self._process.stdin, flush=True)
        result: dict[str, Any] = json.loads(self._process.stdout.readline())
        return result

    def close(self) -> None:
        self._process.communicate()


def agree(ours: list[Any], theirs: list[Any]) -> bool:
    """Whether the texts are equal, and the boxes within a pixel."""
    return len(ours) == len(theirs) and all(
        text == other_text and np.abs(np.subtract(box, other_box)).max() <= 1
        for (text, box), (other_text, other_box) in zip(ours, theirs, strict=True)
    )


def compare(folder: Path, pages: list[Path], threads: int) -> None:
    # RapidOCR's own conversions of the same models.
    converted = find_models_in_wheel("rapidocr-onnxruntime", "1.4.4")
    for role in "det", "cls", "rec":
        (model,) = converted.glob(f"*_{role}_infer.onnx")
        shutil.copy(model, folder / role / "inference.onnx")
    readers = {engine: Reader(engine, folder, threads) for engine in ENGINES}
    results: dict[str, list[dict[str, Any]]] = {engine: [] for engine in ENGINES}
    # The engines take turns, so that a machine's drift falls on all of them.
    for page in [pages[0], *pages]:
        for engine, reader in readers.items():
            results[engine].append(reader.read(page))
    print("| Engine | Seconds a page | Peak memory, MB | Pages read as on Paddle |")
    print("|---|--:|--:|--:|")
    for engine, reader in readers.items():
        reader.close()
        timed, references = results[engine][1:], results["paddle"][1:]
        seconds = statistics.mean(result["seconds"] for result in timed)
        same = sum(
            agree(ours["lines"], theirs["lines"])
            for ours, theirs in zip(timed, references, strict=True)
        )
        print(
            f"| {ENGINES[engine]} | {seconds:.2f} | {timed[-1]['peak']:.0f} "
            f"| {same} of {len(pages)} |"
        )


def follow_memory(folder: Path, pages: list[Path], threads: int) -> None:
    reader = Reader("pdop", folder, threads)
    results = [reader.read(page) for page in pages]
    reader.close()
    print("| Pages | Median memory, MB | Peak so far, MB |\n|---|--:|--:|")
    for part in np.array_split(np.arange(len(pages)), min(5, len(pages))):
        median = statistics.median(results[index]["resident"] for index in part)
        peak = results[part[-1]]["peak"]
        print(f"| {part[0] + 1} to {part[-1] + 1} | {median:.0f} | {peak:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--longest-side", type=int, default=1200)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--memory", action="store_true", help="follow PdOp's alone")
    options = parser.parse_args()
    generator = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = copy_for_toolkits(Path(name))
        pages = [folder / f"{number}.png" for number in range(options.pages)]
        for page in pages:
            render_page(generator, options.longest_side).save(page)
        # The memory of compiling is no part of reading.
        first_load = Reader("pdop", folder, options.threads)
        first_load.read(pages[0])
        first_load.close()
        print(f"{cpu_name()}, {options.threads} threads\n")
        (follow_memory if options.memory else compare)(folder, pages, options.threads)


if __name__ == "__main__":
    main()
