"""Paddle's ResNet-18, with the weights of a checkpoint in timm's naming."""

from paddle.vision.models import resnet18
from safetensors.numpy import load_file


def trained_resnet18(checkpoint):
    weights = {
        name.replace("running_mean", "_mean").replace("running_var", "_variance"): array
        for name, array in load_file(checkpoint).items()
    }
    weights["fc.weight"] = weights["fc.weight"].T.copy()
    network = resnet18()
    for name, parameter in network.named_parameters():
        parameter.set_value(weights[name])
    network.is_trained = True
    return network
