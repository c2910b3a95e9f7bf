"""Makes the int8 twin of a model, with the tools of Paddle 2 or of ONNX Runtime.

usage: quantised.py paddle NAME FOLDER
       quantised.py onnx FILE FOLDER
"""

import sys
from pathlib import Path

import numpy as np

SHAPE = (1, 3, 224, 224)
PICTURE = np.random.default_rng(0).standard_normal(SHAPE, np.float32)


def quantise_with_paddle(name: str, folder: Path) -> None:
    """Saves a model of `paddle.vision` as `f32.pdmodel` and `int8.pdmodel`."""
    import paddle
    from paddle.static.quantization import PostTrainingQuantization

    paddle.seed(0)
    signature = [paddle.static.InputSpec(SHAPE, name="x")]
    paddle.jit.save(getattr(paddle.vision.models, name)(), f"{folder}/f32", signature)
    paddle.enable_static()
    calibration = PostTrainingQuantization(
        paddle.static.Executor(paddle.CPUPlace()),
        str(folder),
        model_filename="f32.pdmodel",
        params_filename="f32.pdiparams",
        data_loader=paddle.io.DataLoader(
            [(PICTURE[0],)],
            return_list=False,
            feed_list=[paddle.static.data("x", SHAPE)],
            places=paddle.CPUPlace(),
        ),
        algo="abs_max",
        onnx_format=True,
        optimize_model=True,
    )
    calibration.quantize()
    calibration.save_quantized_model(str(folder), "int8.pdmodel", "int8.pdiparams")


def quantise_with_onnxruntime(file: Path, folder: Path) -> None:
    """Saves `int8.onnx`, in the form that both ONNX Runtime and OpenVINO speed up."""
    import onnx
    from onnxruntime import quantization

    class Pictures(quantization.CalibrationDataReader):  # type: ignore[misc]
        def __init__(self) -> None:
            self.feeds = iter([{onnx.load(file).graph.input[0].name: PICTURE}])

        def get_next(self) -> object:
            return next(self.feeds, None)

    prepared = folder / "prepared.onnx"
    quantization.quant_pre_process(str(file), str(prepared), skip_symbolic_shape=True)
    quantization.quantize_static(
        prepared,
        folder / "int8.onnx",
        Pictures(),
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
    )
    prepared.unlink()


if __name__ == "__main__":
    tool, source, destination = sys.argv[1:]
    if tool == "paddle":
        quantise_with_paddle(source, Path(destination))
    else:
        quantise_with_onnxruntime(Path(source), Path(destination))
