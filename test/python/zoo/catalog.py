"""The models of the zoo, by name."""

from zoo.inputs import padding_mask, pictures, tokens
from zoo.model import Defined


def vision(summary, name, side=None, sides=(64, 96), **options):
    """A classifier of `paddle.vision.models`. Without `side`, it takes any size."""
    sizes = {} if side else {"h": sides, "w": (sides[0], sides[0])}
    return Defined(
        summary=summary,
        network="vision:classifier",
        options={"name": name, **options},
        inputs=(pictures("n", 3, side or "h", side or "w"),),
        sizes={"n": (1, 2), **sizes},
    )


def bert(summary, vocabulary, **options):
    return Defined(
        summary=summary,
        network="bert:Bert",
        options={"vocabulary": vocabulary, **options},
        inputs=(
            tokens("n", "length", vocabulary=vocabulary),
            padding_mask("n", "length"),
        ),
        sizes={"n": (1, 3), "length": (32, 19)},
    )


MODELS = {
    "resnet50": vision("ResNet-50", "resnet50", side=224),
    "mobilenet_v2": vision("MobileNetV2", "mobilenet_v2", side=224),
    "swin_t": Defined(
        summary="Swin-T",
        network="swin:Swin",
        inputs=(pictures("n", 3, 224, 224),),
        sizes={"n": (1, 2)},
    ),
    "bert": bert("BERT encoder, 6 layers of 768", 4096, width=768, layers=6),
}
