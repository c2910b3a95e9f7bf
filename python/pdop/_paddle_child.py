"""Usage: python _paddle_child.py STEM INPUTS.npz OUTPUTS.npz

The script that `pd-run --compare` gives to a Python that has Paddle. Nothing imports
it, and it needs nothing of PdOp. The inputs are `arr_0` and so on, named by `names`.
"""

import sys

import numpy as np
import paddle


def main(stem: str, inputs_path: str, outputs_path: str) -> None:
    paddle.enable_static()
    executor = paddle.static.Executor(paddle.CPUPlace())
    program, _, results = paddle.static.load_inference_model(stem, executor)
    with np.load(inputs_path) as inputs:
        feed = {str(name): inputs[f"arr_{i}"] for i, name in enumerate(inputs["names"])}
    np.savez(outputs_path, *executor.run(program, feed=feed, fetch_list=results))


if __name__ == "__main__":
    main(*sys.argv[1:])
