"""Invents weights for a program, such that its output still depends on its input.

Plain random weights make a deep network forget its input. So factors are drawn
near one, and each layer is scaled until its output has unit root mean square.
"""

import shutil

import numpy as np
import paddle

from paddle_worker.running import cpu_executor, set_parameter

# The operands that scale the signal, or that must be positive.
FACTOR_OPERANDS = {
    "batch_norm": (2, 3),
    "group_norm": (1,),
    "instance_norm": (1,),
    "layer_norm": (1,),
    "multiply": (0, 1),
}
LINEAR_OPS = {
    "conv2d",
    "conv2d_transpose",
    "depthwise_conv2d",
    "depthwise_conv2d_transpose",
    "matmul",
}
VIEW_OPS = {"assign", "cast", "reshape", "squeeze", "transpose", "unsqueeze"}


def short_name(op):
    return op.name().partition(".")[2].removesuffix("_")


def parameter_behind(value):
    """The name of the parameter that a value is a view of, if any."""
    while value.initialized():
        op = value.get_defining_op()
        if short_name(op) == "parameter":
            return value.name
        if short_name(op) not in VIEW_OPS:
            break
        value = op.operand_source(0)
    return None


def draw_weights(ops):
    factors = {
        parameter_behind(op.operand_source(position))
        for op in ops
        for position in FACTOR_OPERANDS.get(short_name(op), ())
    }
    random = np.random.default_rng(0)
    weights = {}
    for value in (op.result(0) for op in ops if short_name(op) == "parameter"):
        if value.name in factors:
            array = random.uniform(0.7, 1.3, value.shape)
        else:
            array = random.normal(0, 0.2, value.shape)
        weights[value.name] = array.astype(value.dtype.name.lower())
        set_parameter(value.name, weights[value.name])
    return weights


def nested_ops(ops):
    for op in ops:
        for block in op.blocks():
            yield from block.ops
            yield from nested_ops(block.ops)


def damp_loops(ops, weights):
    """Gives the matrices inside loops a gain below one, so that errors die away."""
    for op in nested_ops(ops):
        if short_name(op) != "matmul":
            continue
        if name := parameter_behind(op.operand_source(1)):
            weight = weights[name]
            set_parameter(name, weight / (weight.std() * max(weight.shape) ** 0.5 * 2))


def calibrate(program, weights, inputs):
    """Scales the linear layers in order, each after those that feed it.

    One run does it all: the program is edited to divide each layer's output by its
    root mean square, and the weight is then divided by the same.
    """
    ops = program.global_block().ops
    names = [op.attrs()["name"] for op in ops if short_name(op) == "data"]
    divisors = {}
    with paddle.static.program_guard(program):
        for op in ops:
            if short_name(op) not in LINEAR_OPS:
                continue
            name = parameter_behind(op.operand_source(1))
            if name and name not in divisors:
                divisors[name] = normalise_result(op)
        paddle.pir.reset_insertion_point_to_end()
    feed = dict(zip(names, inputs, strict=True))
    values = cpu_executor().run(program, feed=feed, fetch_list=[*divisors.values()])
    for name, divisor in zip(divisors, values, strict=True):
        set_parameter(name, weights[name] / divisor)


def normalise_result(op):
    """Makes an op's users read its result at unit scale. Returns the divisor."""
    result = op.result(0)
    paddle.pir.set_insertion_point_after(op)
    original = paddle.assign(result)
    divisor = original.square().mean().sqrt()
    divisor = paddle.where(divisor > 0, divisor, paddle.ones_like(divisor))
    result.replace_all_uses_with(original / divisor)
    original.get_defining_op().operand(0).set_source(result)
    return divisor


def load_program(model):
    program = paddle.static.Program()
    paddle.base.core.deserialize_pir_program(str(model / "inference.json"), program)
    block = program.global_block()
    for op in block.ops:
        if short_name(op) == "fetch":
            block.remove_op(op)
    return program


def seed_weights(directory, model, inputs):
    program = load_program(model)
    weights = draw_weights(program.global_block().ops)
    damp_loops(program.global_block().ops, weights)
    calibrate(program, weights, inputs)
    shutil.copyfile(model / "inference.json", directory / "inference.json")
    paddle.static.pir_io.save_vars_pir(
        str(directory), program, filename="inference.pdiparams"
    )
