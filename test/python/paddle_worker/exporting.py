"""Exports a case, and records what Paddle computes from the exported files."""

import shutil

import paddle
from paddle.jit.dy2static.parameter_recorder import _global_inplace_map

from harness.cases import load_cases, map_tensors
from harness.runs import Run, save_runs
from paddle_worker.running import cpu_executor, run_once, set_parameter

HALF_TYPES = ("float16", "bfloat16")


def declare_input(name, tensor, array, mode):
    shape = array.shape
    if mode == "dynamic":
        shape = [-1 if isinstance(extent, str) else extent for extent in tensor.shape]
    return paddle.static.data(name, shape, tensor.dtype)


def declare_parameter(name, array):
    # The initialiser never runs: the array goes straight into the scope.
    set_parameter(name, array)
    return paddle.pir.core.create_parameter(
        array.dtype.name,
        list(array.shape),
        name,
        initializer=paddle.nn.initializer.Constant(0),
        trainable=False,
    )


class Export:
    """A case, traced into a program."""

    def __init__(self, case, mode):
        self.program = paddle.static.Program()
        self.inputs = []
        self.widened = []
        with paddle.static.program_guard(self.program, paddle.static.Program()):
            values = self._declare_tensors(case, mode)
            arguments, keywords = map_tensors(
                lambda _: next(values), (case.arguments, case.keywords)
            )
            # Paddle notes in-place updates under the addresses of the program and of
            # its values. A later program may get the same ones, and then crashes.
            _global_inplace_map.pop(self.program)
            results = case.function(*arguments, **keywords)
        self.outputs = list(results) if isinstance(results, list | tuple) else [results]

    def _declare_tensors(self, case, mode):
        tensors = list(enumerate(zip(case.tensors, case.draw(), strict=True)))
        # Inputs come first: after a parameter, Paddle would put them out of order.
        values = {
            index: declare_input(f"x{index}", tensor, array, mode)
            for index, (tensor, array) in tensors
            if case.is_input(tensor, mode)
        }
        self.inputs = list(values.values())
        for index, (tensor, array) in tensors:
            if index not in values:
                values[index] = declare_parameter(f"w{index}", array)
            if case.via_float32 and tensor.dtype in HALF_TYPES:
                values[index] = paddle.cast(values[index], "float32")
                self.widened.append(values[index])
            yield values[index]

    def narrow(self):
        """Removes the casts to f32, and so moves the ops to half precision.

        That is the program which a GPU build exports. The CPU build refuses to
        trace an op for which it has no kernel.
        """
        block = self.program.global_block()
        for value in self.widened:
            cast = value.get_defining_op()
            value.replace_all_uses_with(cast.operand_source(0))
            block.remove_op(cast)
        for op in block.ops:
            halves = [v for v in op.operands_source() if is_half(v)]
            # Further results, such as a norm's statistics, stay in f32.
            if halves and op.result(0).dtype == paddle.float32:
                result = op.result(0)
                result.set_type(
                    paddle.pir.create_shaped_type(halves[0].type(), result.shape)
                )

    def save(self, directory):
        paddle.static.save_inference_model(
            str(directory / "inference"),
            self.inputs,
            self.outputs,
            cpu_executor(),
            program=self.program,
        )


def is_half(value):
    return (
        value.initialized()
        and value.is_dense_tensor_type()
        and value.dtype.name.lower() in HALF_TYPES
    )


def export_case(directory, source, name, mode):
    case = load_cases(source).by_name[name]
    export = Export(case, mode)
    export.save(directory)
    feeds = [] if case.always_raises else case.feeds(mode)
    results = [run_once(directory, inputs) for inputs in feeds]
    if case.via_float32:
        export.narrow()
        export.save(directory)
        types = [value.dtype.name.lower() for value in export.outputs]
        results = [
            [array.astype(dtype) for array, dtype in zip(outputs, types, strict=True)]
            for outputs in results
        ]
    save_runs(directory, map(Run, feeds, results))


def translate_legacy(directory, model):
    """Saves what Paddle 3 makes of a `.pdmodel`."""
    with paddle.pir_utils.OldIrGuard():
        stem = str(model / "inference")
        program, _, _ = paddle.static.load_inference_model(stem, cpu_executor())
    paddle.base.core.serialize_pir_program(
        paddle.pir.translate_to_pir(program.desc), str(directory / "inference.json")
    )
    for weights in model.glob("*.pdiparams"):
        shutil.copy(weights, directory)
    save_runs(directory, [])
