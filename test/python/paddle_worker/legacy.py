"""Exports and runs models with Paddle 2, whose format is the legacy one."""

import contextlib
from unittest.mock import patch

import paddle

from harness.cases import load_cases, map_tensors
from harness.paddle_names import C, F, PaddleName
from harness.runs import Run, save_runs
from paddle_worker.running import cpu_executor, run_once, set_parameter


def declare(name, tensor, array):
    if tensor.is_weight:
        set_parameter(name, array)
        return paddle.static.create_parameter(array.shape, tensor.dtype, name)
    shape = [-1 if isinstance(extent, str) else extent for extent in tensor.shape]
    return paddle.static.data(name, shape, tensor.dtype)


def trace(directory, case):
    program = paddle.static.Program()
    with paddle.static.program_guard(program, paddle.static.Program()):
        pairs = enumerate(zip(case.tensors, case.draw(), strict=True))
        values = [declare(f"x{index}", *pair) for index, pair in pairs]
        remaining = iter(values)
        arguments, keywords = map_tensors(
            lambda _: next(remaining), (case.arguments, case.keywords)
        )
        results = case.function(*arguments, **keywords)
    paddle.static.save_inference_model(
        str(directory / "inference"),
        [value for value in values if not value.persistable],
        list(results) if isinstance(results, list | tuple) else [results],
        cpu_executor(),
        program=program,
    )


def find_case(source, name):
    """A file of cases may mention functions that Paddle 2 lacks."""
    with contextlib.ExitStack() as stack:
        for module in paddle, F, C, paddle.linalg:
            stand_in = PaddleName(module.__name__).__getattr__
            stack.enter_context(
                patch.object(module, "__getattr__", stand_in, create=True)
            )
        return load_cases(source).by_name[name]


def export_case(directory, source, name):
    """Records no runs if the case needs something that Paddle 2 lacks."""
    case = find_case(source, name)
    try:
        trace(directory, case)
        runs = [Run(feed, run_once(directory, feed)) for feed in case.feeds("dynamic")]
    except Exception as error:  # Paddle raises every kind.
        (directory / "reason.txt").write_text(str(error))
    else:
        save_runs(directory, runs)
