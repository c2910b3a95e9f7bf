"""Reads pages as a toolkit's own documentation would, with no word of PdOp.

usage: read_with_toolkit.py TOOLKIT MODELS PAGE...

Prints the text and the corners of each line of each page, as JSON.
"""

import json
import sys

import numpy as np


def load_paddleocr(models, **settings):
    from paddleocr import PaddleOCR

    ocr = PaddleOCR(
        text_detection_model_name="PP-OCRv4_mobile_det",
        text_detection_model_dir=f"{models}/det",
        text_recognition_model_name="PP-OCRv4_mobile_rec",
        text_recognition_model_dir=f"{models}/rec",
        use_doc_orientation_classify=False,
        use_doc_unwarping=False,
        use_textline_orientation=False,
        **settings,
    )

    def read(path):
        (page,) = ocr.predict(path)
        return zip(page["rec_texts"], page["rec_polys"], strict=True)

    return read


def load_paddleocr2(models):
    from paddleocr import PaddleOCR

    folders = {
        f"{role}_model_dir": f"{models}/{role}" for role in ("det", "rec", "cls")
    }
    ocr = PaddleOCR(use_angle_cls=True, show_log=False, **folders)
    return lambda path: [(text, box) for box, (text, _) in ocr.ocr(path)[0]]


def load_rapidocr(models, engine="paddle", settings=()):
    from rapidocr import EngineType, ModelType, OCRVersion, RapidOCR

    settings = {"Rec.rec_keys_path": f"{models}/keys.txt", **dict(settings)}
    for role in "Det", "Cls", "Rec":
        settings |= {
            f"{role}.engine_type": EngineType(engine),
            f"{role}.ocr_version": OCRVersion.PPOCRV4,
            f"{role}.model_type": ModelType.MOBILE,
            f"{role}.model_dir": f"{models}/{role.lower()}",
        }
    ocr = RapidOCR(params=settings)

    def read(path):
        page = ocr(path)
        return zip(page.txts, page.boxes, strict=True) if page.txts else []

    return read


def describe(lines):
    return [[text, np.ravel(corners).tolist()] for text, corners in lines]


if __name__ == "__main__":
    toolkit, models, *pages = sys.argv[1:]
    read = globals()[f"load_{toolkit}"](models)
    print(json.dumps([describe(read(page)) for page in pages]))
