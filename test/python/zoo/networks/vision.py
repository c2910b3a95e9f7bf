"""The architectures of `paddle.vision.models`."""

from paddle.vision import models


def classifier(name, **options):
    return getattr(models, name)(**options)
