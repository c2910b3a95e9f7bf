"""Gives a network seeded weights and exports it. Runs in the Paddle worker.

The recipe is that of `paddle_worker.seeding`, but hooks on the layers calibrate the
whole network in one pass.
"""

import pkgutil

import numpy as np
import paddle
from paddle import nn

from paddle_worker.running import run_model

LINEAR_LAYERS = (nn.Conv2D, nn.Conv2DTranspose, nn.Linear)


def draw_weights(network):
    random = np.random.default_rng(0)
    for name, parameter in network.named_parameters():
        # Only a norm has a weight of rank one.
        is_scale = name.endswith("weight") and parameter.ndim == 1
        if is_scale or name.endswith("_variance"):
            array = random.uniform(0.7, 1.3, parameter.shape)
        else:
            array = random.standard_normal(parameter.shape, np.float32) * 0.2
        parameter.set_value(array.astype(np.float32))


def calibrate(network, inputs):
    def normalise(layer, arguments, output):
        root_mean_square = float(output.square().mean().sqrt()) or 1
        for parameter in layer.parameters():
            parameter.set_value(parameter / root_mean_square)
        return output / root_mean_square

    hooks = [
        layer.register_forward_post_hook(normalise)
        for layer in network.sublayers()
        if isinstance(layer, LINEAR_LAYERS)
    ]
    with paddle.no_grad():
        network(*map(paddle.to_tensor, inputs))
    for hook in hooks:
        hook.remove()


def export_network(directory, name, options, shapes, feeds):
    with paddle.base.dygraph.guard(), paddle.utils.unique_name.guard():
        network = pkgutil.resolve_name(f"zoo.networks.{name}")(**options)
        network.eval()
        if not getattr(network, "is_trained", False):
            draw_weights(network)
            calibrate(network, feeds[0])
        signature = [
            paddle.static.InputSpec(shape, array.dtype.name, f"x{index}")
            for index, (shape, array) in enumerate(zip(shapes, feeds[0], strict=True))
        ]
        traced = paddle.jit.to_static(network, signature, full_graph=True)
        paddle.jit.save(traced, str(directory / "inference"))
    run_model(directory, directory, feeds)
