"""The models of the zoo, by name."""

import numpy as np

from zoo.inputs import Input, lines, numbers, padding_mask, pages, pictures, tokens
from zoo.model import Defined, Published

BATCH = {"n": (1, 2)}
ANY_PICTURE = pictures("n", 3, "h", "w")
ANY_SIZE = BATCH | {"h": (64, 96), "w": (96, 64)}


def published(folder, summary, *inputs, sizes=BATCH, **fields):
    return Published(
        folder=folder, summary=summary, inputs=inputs, sizes=sizes, **fields
    )


def text_detector(folder, summary, picture=ANY_PICTURE, **fields):
    return published(folder, summary, picture, sizes=ANY_SIZE, **fields)


def text_recogniser(folder, summary, **fields):
    sizes = BATCH | {"w": (64, 104)}
    return published(folder, summary, pictures("n", 3, 48, "w"), sizes=sizes, **fields)


def defined(network, summary, *inputs, sizes=BATCH, quick=False, **options):
    return Defined(
        network=network,
        summary=summary,
        inputs=inputs,
        sizes=sizes,
        quick=quick,
        options=options,
    )


def vision(name, summary, picture=ANY_PICTURE, sizes=ANY_SIZE, **options):
    """A classifier of `paddle.vision.models`."""
    return defined(
        "vision:classifier", summary, picture, sizes=sizes, name=name, **options
    )


def bert(summary, vocabulary, **options):
    return defined(
        "bert:Bert",
        summary,
        tokens("n", "length", vocabulary=vocabulary),
        padding_mask("n", "length"),
        sizes={"n": (1, 3), "length": (32, 19)},
        vocabulary=vocabulary,
        **options,
    )


def sort_detections(outputs):
    """Orders each picture's boxes by class and place, as scores can nearly tie."""
    boxes, counts = outputs
    picture = np.repeat(np.arange(len(counts)), counts)
    return [boxes[np.lexsort((boxes[:, 2:].sum(1), boxes[:, 0], picture))], counts]


IMAGENET = pictures("n", 3, 224, 224)
FLAG = Input("int64", (), lambda random, _: random.integers(0, 2))

PUBLISHED = [
    published(
        "doclayout_s",
        "PP-DocLayout-S",
        # Patches of colour saturate its scores, so that hundreds of boxes tie.
        numbers("n", 3, 480, 480),
        numbers("n", 2, low=0.5),
        canonical=sort_detections,
    ),
    published(
        "lcnet_x0_25_textline_ori",
        "PP-LCNet line orientation, trained",
        lines("n", 3, 80, 160),
        sizes={"n": (4, 1)},
    ),
    published("lcnet_x1_0_doc_ori", "PP-LCNet page orientation", IMAGENET),
    text_detector("ocrv5_mobile_det", "PP-OCRv5 mobile detector"),
    text_recogniser("ocrv5_mobile_rec", "PP-OCRv5 mobile recogniser"),
    text_detector("ocrv5_server_det", "PP-OCRv5 server detector"),
    text_recogniser("ocrv5_server_rec", "PP-OCRv5 server recogniser"),
    text_detector("ocrv6_medium_det", "PP-OCRv6 medium detector"),
    text_detector(
        "ocrv6_tiny_det",
        "PP-OCRv6 tiny detector, trained",
        pages("n", 3, "h", "w"),
        # Its sigmoid is steep: two correct f32 runs can differ by over 1e-4.
        tolerance=1e-3,
    ),
    text_recogniser("ocrv6_tiny_rec", "PP-OCRv6 tiny recogniser", quick=True),
    published("p2o_ifelse", "Paddle2ONNX's test of `if`", FLAG, FLAG, quick=True),
    published(
        "p2o_thresholded_relu",
        "Paddle2ONNX's test of one op",
        numbers(low=-1, high=3),
        quick=True,
    ),
    published("slanet", "SLANet table structure", ANY_PICTURE, sizes=ANY_SIZE),
    published(
        "uvdoc",
        "UVDoc page unwarping",
        ANY_PICTURE,
        sizes=ANY_SIZE,
        # It samples its input at computed points, and a noisy input magnifies
        # their rounding errors by its width.
        tolerance=1e-3,
    ),
]

# The dense layers of AlexNet and VGG hold hundreds of megabytes.
VISION = [
    vision("alexnet", "AlexNet, without its dense layers", num_classes=0),
    vision("densenet121", "DenseNet-121"),
    vision("googlenet", "GoogLeNet", IMAGENET),
    vision(
        "inception_v3", "Inception v3", sizes=BATCH | {"h": (80, 107), "w": (96, 75)}
    ),
    vision("LeNet", "LeNet", pictures("n", 1, 28, 28), quick=True),
    vision("mobilenet_v1", "MobileNetV1 x0.25", scale=0.25),
    vision("mobilenet_v2", "MobileNetV2", IMAGENET),
    vision("mobilenet_v3_small", "MobileNetV3 small"),
    vision("resnet50", "ResNet-50", IMAGENET),
    vision("resnext50_32x4d", "ResNeXt-50"),
    vision("shufflenet_v2_x0_25", "ShuffleNetV2 x0.25", pictures("n", 3, 64, 64)),
    vision("squeezenet1_1", "SqueezeNet 1.1", quick=True),
    vision("vgg11", "VGG-11, without its dense layers", num_classes=0),
]

MODELS = {
    **{model.folder: model for model in PUBLISHED},
    **{model.options["name"].lower(): model for model in VISION},
    "swin_t": defined("swin:Swin", "Swin-T", IMAGENET),
    "swin_narrow": defined(
        "swin:Swin",
        "Swin, 4 narrow blocks",
        pictures("n", 3, 56, 56),
        quick=True,
        size=56,
        width=32,
        depths=(2, 2),
    ),
    "vit": defined(
        "vit:ViT",
        "ViT, 4 layers of 192",
        pictures("n", 3, 96, 96),
        size=96,
        width=192,
        layers=4,
    ),
    "tsm": defined(
        "tsm:TsmResNet",
        "TSM ResNet-18",
        pictures("n", 4, 3, "h", "w"),
        sizes=ANY_SIZE,
        frames=4,
    ),
    "unet": defined(
        "unet:UNet",
        "U-Net, bilinear",
        ANY_PICTURE,
        sizes=BATCH | {"h": (32, 45), "w": (48, 27)},
        quick=True,
    ),
    "crnn": defined(
        "crnn:Crnn",
        "CRNN, bidirectional LSTM",
        pictures("n", 3, 32, "w"),
        sizes=BATCH | {"w": (64, 100)},
        quick=True,
    ),
    "bert": bert("BERT encoder, 6 layers of 768", 4096, width=768, layers=6),
    "bert_narrow": bert(
        "BERT encoder, 2 layers of 128", 512, width=128, layers=2, quick=True
    ),
    "gpt": defined(
        "gpt:Decoder",
        "GPT decoder block, with a cache",
        tokens("n", "new", vocabulary=512),
        numbers("n", 4, "past", 32),
        numbers("n", 4, "past", 32),
        sizes=BATCH | {"new": (9, 1), "past": (3, 12)},
        quick=True,
        vocabulary=512,
        heads=4,
        depth=32,
    ),
    "detr": defined(
        "detr:Detector",
        "RT-DETR-like head",
        ANY_PICTURE,
        numbers("n", 2, low=200, high=800),
        sizes=ANY_SIZE,
        quick=True,
    ),
}
