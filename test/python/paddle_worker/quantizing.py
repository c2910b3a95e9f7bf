"""Exports a small network through Paddle 2's own tools for quantisation."""

import numpy as np
import paddle
from paddle import nn

from paddle_worker.running import cpu_executor, run_model

SHAPE = (2, 3, 12, 12)


def build_network():
    return nn.Sequential(
        nn.Conv2D(3, 96, 3),
        nn.BatchNorm2D(96),
        nn.ReLU(),
        nn.Conv2D(96, 96, 1),
        nn.Conv2D(96, 8, 1),
        nn.Conv2D(8, 8, 3, groups=8),
        nn.MaxPool2D(2),
        nn.Flatten(),
        nn.Linear(128, 10),
    )


def export_quantized(directory, style):
    random = np.random.default_rng(0)
    feeds = [[random.standard_normal(SHAPE, np.float32)] for _ in range(3)]
    signature = [paddle.static.InputSpec([None, *SHAPE[1:]], name="x")]
    paddle.disable_static()
    try:
        paddle.seed(0)
        network = build_network()
        if style == "trained":
            train(directory, network, signature, feeds[0][0])
        else:
            paddle.jit.save(network, str(directory / "float" / "model"), signature)
    finally:
        paddle.enable_static()
    if style == "calibrated":
        calibrate(directory, feeds[0][0])
    run_model(directory, directory, feeds)


def train(directory, network, signature, batch):
    training = paddle.quantization.ImperativeQuantAware(
        weight_quantize_type="channel_wise_abs_max"
    )
    training.quantize(network)
    network(paddle.to_tensor(batch))
    training.save_quantized_model(network, str(directory / "inference"), signature)


def calibrate(directory, batch):
    from paddle.static.quantization import PostTrainingQuantization

    calibration = PostTrainingQuantization(
        cpu_executor(),
        str(directory / "float"),
        model_filename="model.pdmodel",
        params_filename="model.pdiparams",
        data_loader=paddle.io.DataLoader(
            [(x,) for x in batch],
            batch_size=2,
            return_list=False,
            feed_list=[paddle.static.data("x", SHAPE)],
            places=paddle.CPUPlace(),
        ),
        algo="abs_max",
        onnx_format=True,
    )
    calibration.quantize()
    calibration.save_quantized_model(
        str(directory), "inference.pdmodel", "inference.pdiparams"
    )
