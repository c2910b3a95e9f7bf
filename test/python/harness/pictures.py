"""Rendered text, prepared as PaddleOCR's models expect it."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

_MEAN = (0.485, 0.456, 0.406)
_DEVIATION = (0.229, 0.224, 0.225)


def render_line(text, height, width):
    """One line of text, stretched to fill the picture."""
    font = ImageFont.load_default(40)
    picture = Image.new("RGB", (int(font.getlength(text)) + 16, 56), "white")
    ImageDraw.Draw(picture).text((8, 2), text, "black", font)
    return picture.resize((width, height))


def render_page(text, height, width):
    picture = Image.new("RGB", (width, height), "white")
    font = ImageFont.load_default(20)
    ImageDraw.Draw(picture).multiline_text((10, 6), text, "black", font, spacing=22)
    return picture


def as_batch(*pictures):
    """Normalises pictures of one size into an NCHW array."""
    pixels = (np.stack(pictures) / 255 - _MEAN) / _DEVIATION
    return np.ascontiguousarray(pixels.transpose(0, 3, 1, 2), np.float32)
