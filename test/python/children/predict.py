"""A script written for `paddle.inference`, run with the import that it is given.

usage: predict.py MODULE FOLDER

It pickles what it observes to FOLDER/MODULE.pickle. Under Paddle it first exports the
model into FOLDER.
"""

import importlib
import pickle
import sys
from pathlib import Path

import numpy as np

module, folder = sys.argv[1:]
inference = importlib.import_module(module)
program, weights = f"{folder}/net.json", f"{folder}/net.pdiparams"
# `run` takes Paddle's tensors, and without Paddle, arrays.
to_tensor = np.asarray

if module == "paddle.inference":
    import paddle
    from paddle.static import InputSpec

    class Net(paddle.nn.Layer):
        def __init__(self):
            super().__init__()
            self.linear = paddle.nn.Linear(3, 2)

        # Neither the inputs nor the outputs are in the order of their names.
        def forward(self, rows, counts):
            y = self.linear(rows)
            return [counts * counts, *(y * scale for scale in range(2, 13))]

    paddle.seed(0)
    specs = [InputSpec([None, 3], name="rows"), InputSpec([None], "int64", "counts")]
    paddle.jit.save(Net(), f"{folder}/net", specs)
    to_tensor = paddle.to_tensor


def public_names(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def settings(config):
    getters = ["model_dir", "prog_file", "params_file", "use_gpu", "ir_optim"]
    getters += ["cpu_math_library_num_threads", "glog_info_disabled", "new_ir_enabled"]
    getters += ["use_feed_fetch_ops_enabled", "model_from_memory", "mkldnn_enabled"]
    return {name: getattr(config, name)() for name in getters}


def tuned_config():
    """Makes the calls that PaddleOCR and PaddleX make for a CPU."""
    config = inference.Config(program, weights)
    config.disable_gpu()
    config.enable_mkldnn()
    config.set_mkldnn_cache_capacity(10)
    config.disable_mkldnn()
    config.set_cpu_math_library_num_threads(10)
    config.enable_new_ir(True)
    config.enable_new_executor()
    config.set_optimization_level(3)
    config.enable_memory_optim()
    config.disable_glog_info()
    config.delete_pass("matmul_transpose_reshape_fuse_pass")
    config.switch_use_feed_fetch_ops(False)
    config.switch_ir_optim(True)
    return config


def inputs_of_size(size):
    rows = np.random.default_rng(size).standard_normal((size, 3), np.float32)
    return [rows, np.arange(size + 1)]


def run_through_handles(predictor, sizes):
    inputs = [predictor.get_input_handle(n) for n in predictor.get_input_names()]
    outputs = [predictor.get_output_handle(n) for n in predictor.get_output_names()]
    yield [handle.shape() for handle in inputs + outputs]
    for size in sizes:
        for handle, array in zip(inputs, inputs_of_size(size), strict=True):
            if size % 2:
                handle.reshape(array.shape)
                yield handle.shape()
            handle.copy_from_cpu(array)
            array[...] = 0
        yield predictor.run()
        predictor.clear_intermediate_tensor()
        yield predictor.try_shrink_memory()
        outputs[0].copy_to_cpu()[...] = 0
        for handle in inputs + outputs:
            yield [handle.shape(), handle.type().name, handle.copy_to_cpu()]


def error_of(action):
    try:
        action()
    except (RuntimeError, ValueError):
        return "refused"
    except (TypeError, AttributeError) as error:
        return type(error).__name__


named_later = inference.Config()
named_later.set_model(program, weights)
configs = [inference.Config(), inference.Config(folder), named_later, tuned_config()]
configs += [inference.Config(folder, "net"), inference.Config(tuned_config())]
predictor = inference.create_predictor(tuned_config())
clone = predictor.clone()
pool = inference.PredictorPool(tuned_config(), 2)
rows, output = predictor.get_input_handle("rows"), predictor.get_output_names()[0]
enums = inference.DataType, inference.PlaceType, inference.PrecisionType

behaviour = {
    "enums": [{name: int(x) for name, x in e.__members__.items()} for e in enums],
    "settings": [settings(config) for config in configs],
    "names": [predictor.get_input_names(), predictor.get_output_names()],
    "errors": [
        error_of(lambda: inference.Config("absent.json", weights)),
        error_of(lambda: predictor.get_input_handle("absent")),
        error_of(lambda: predictor.get_output_handle(output).copy_to_cpu()),
        error_of(lambda: predictor.get_output_handle(output).reshape([1])),
        error_of(lambda: rows.copy_from_cpu([[1.0, 2.0, 3.0]])),
        error_of(lambda: configs[0].enable_memory_optimm()),
        error_of(lambda: configs[0].enable_tensorrt_engine()),
        error_of(lambda: pool.retrieve(2)),
    ],
    "handles": list(run_through_handles(predictor, [2, 5, 1, 2])),
    "clone": list(run_through_handles(clone, [3])),
    "pool": list(run_through_handles(pool.retrieve(1), [4])),
    "run": [y.numpy() for y in predictor.run([*map(to_tensor, inputs_of_size(6))])],
    "version": inference.get_version().splitlines()[0],
}
names = {
    name: public_names(getattr(inference, name))
    for name in ("Config", "Predictor", "PredictorPool", "Tensor")
}
names["module"] = public_names(inference) & set(inference.__all__)
Path(folder, f"{module}.pickle").write_bytes(pickle.dumps((names, behaviour)))
