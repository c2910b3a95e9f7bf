"""Reads the text in a picture with PaddleOCR on PdOp, and draws its boxes."""

import argparse
from pathlib import Path
from typing import Any

from paddleocr import PaddleOCR
from PIL import Image, ImageDraw, ImageOps

import pdop


def add_model_options(parser: argparse.ArgumentParser) -> None:
    for role, kind in ("det", "detector"), ("rec", "recogniser"):
        parser.add_argument(
            f"--{role}",
            default=f"PP-OCRv4_mobile_{role}",
            help=f"the name of the {kind} (default: %(default)s)",
        )
        parser.add_argument(
            f"--{role}-folder", help="its folder; without one, PaddleOCR downloads it"
        )


def load_reader(options: argparse.Namespace, **settings: Any) -> Any:
    pdop.patch()
    return PaddleOCR(
        text_detection_model_name=options.det,
        text_detection_model_dir=options.det_folder,
        text_recognition_model_name=options.rec,
        text_recognition_model_dir=options.rec_folder,
        use_doc_orientation_classify=False,
        use_doc_unwarping=False,
        use_textline_orientation=False,
        **settings,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    parser.add_argument(
        "-o", "--output", default="boxes.png", help="default: %(default)s"
    )
    add_model_options(parser)
    options = parser.parse_args()
    try:
        # PaddleOCR turns a photograph upright too.
        picture = ImageOps.exif_transpose(Image.open(options.picture)).convert("RGB")
    except OSError as error:
        parser.error(f"cannot read {options.picture}: {error}")

    (page,) = load_reader(options).predict(str(options.picture))
    drawing = ImageDraw.Draw(picture)
    for text, corners in zip(page["rec_texts"], page["rec_polys"], strict=True):
        print(text)
        drawing.polygon(corners.ravel().tolist(), outline="red", width=2)
    picture.save(options.output)


if __name__ == "__main__":
    main()
