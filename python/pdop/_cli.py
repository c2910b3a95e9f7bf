"""The pd-run command."""

import argparse
import re
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._command import collect_dims, make_parser, run_command
from ._compare import Comparison
from ._compiler import BACKENDS, compile
from ._error import Error
from ._model import Model, TensorSpec
from ._npy import read_array, write_arrays
from ._profile import print_profile, write_trace
from ._timing import print_benchmark, sample_profiles

_MOST_VALUES_SHOWN = 16
_STATUS_IF_DIFFERENT = 3


def _parse_file_input(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not path:
        raise argparse.ArgumentTypeError(f"expected NAME=FILE.npy, not '{text}'")
    return name, path


def _parse_random_input(text: str) -> tuple[str, tuple[int, ...]]:
    match = re.fullmatch(r"(?s)(.*)=([0-9]+(?:x[0-9]+)*)?", text)
    if not match:
        raise argparse.ArgumentTypeError(
            f"expected NAME=SHAPE, such as x=1x3x640x640, not '{text}'"
        )
    return match[1], tuple(map(int, match[2].split("x"))) if match[2] else ()


def _parse_tolerance(text: str) -> float:
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text):
        raise argparse.ArgumentTypeError(
            f"expected a number such as 1e-3, not '{text}'"
        )
    return float(text)


def _make_parser() -> argparse.ArgumentParser:
    parser = make_parser("pd-run", "Compiles and runs a Paddle model.")
    add = parser.add_argument
    add(
        "--input",
        action="append",
        default=[],
        type=_parse_file_input,
        metavar="NAME=FILE.npy",
        help="read an input from a file",
    )
    add(
        "--random-input",
        action="append",
        default=[],
        type=_parse_random_input,
        metavar="NAME=SHAPE",
        help="make up an input of a shape such as 1x3x640x640",
    )
    add("--output", metavar="FILE.npz", help="save the outputs under their names")
    add(
        "--backend",
        choices=BACKENDS,
        default="auto",
        help="what computes the heavy ops (default: auto)",
    )
    add("--threads", type=int, metavar="N", help="default: one for each usable CPU")
    add("--cpu", default="host", help="LLVM's name for the target CPU (default: host)")
    add(
        "--memory-limit",
        metavar="SIZE",
        help="the working memory that a call may take, such as 500M or 2G",
    )
    add(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="end a call that takes longer",
    )
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("--benchmark", action="store_true", help="time repeated calls")
    add("--profile", action="store_true", help="time each kernel")
    add(
        "--trace", metavar="FILE.json", help="save one call's kernels as a Chrome trace"
    )
    add(
        "--compare",
        metavar="PYTHON",
        help="also run the model in Paddle, which this Python must have, "
        "and name the first op whose result differs",
    )
    add(
        "--tolerance",
        type=_parse_tolerance,
        metavar="SHARE",
        help="the error that --compare allows, as a share of a tensor's largest "
        "magnitude (default: 1e-4 for float32)",
    )
    return parser


def _make_random_input(
    model: Model, name: str, shape: tuple[int, ...], generator: np.random.Generator
) -> NDArray[Any]:
    # The call refuses an unknown name, and lists the right ones.
    dtypes = {spec.name: spec.dtype for spec in model.inputs}
    dtype = dtypes.get(name, np.dtype(np.float32))
    try:
        # Integers are often indices or masks, where 0 and 1 are safe.
        if dtype.kind in "biu":
            return generator.integers(0, 2, shape, np.uint8).astype(dtype)
        return generator.standard_normal(shape, np.float32).astype(dtype)
    except (ValueError, OverflowError, MemoryError) as error:
        raise Error(f"cannot make input '{name}': {error}") from error


def _summarize(name: str, array: NDArray[Any]) -> str:
    spec = TensorSpec(name, array.shape, array.dtype)
    values = array.ravel()
    is_integer = array.dtype.kind in "biu"
    if array.size <= _MOST_VALUES_SHOWN:
        texts = (str(x) if is_integer else f"{float(x):.6g}" for x in values)
        return f"{spec} = [{', '.join(texts)}]"
    with np.errstate(all="ignore"):
        low, high = float(values.min()), float(values.max())
        mean = values.mean(dtype=np.float64)
    return f"{spec}, min {low:.6g}, mean {mean:.6g}, max {high:.6g}"


def _run(arguments: argparse.Namespace) -> None:
    names = [name for name, _ in arguments.input + arguments.random_input]
    for name in names:
        if names.count(name) > 1:
            raise Error(f"input '{name}' is given twice")
    if arguments.tolerance is not None and arguments.compare is None:
        raise Error("--tolerance needs --compare")
    dims = collect_dims(arguments)
    inputs = {name: read_array(path) for name, path in arguments.input}

    compile_as_asked = partial(
        compile,
        backend=arguments.backend,
        threads=arguments.threads,
        precision=arguments.precision,
        cpu=arguments.cpu,
        dims=dims,
        memory_limit=arguments.memory_limit,
        time_limit=arguments.time_limit,
    )
    model = compile_as_asked(arguments.model, cache=not arguments.no_cache)
    generator = np.random.default_rng(0)
    for name, shape in arguments.random_input:
        inputs[name] = _make_random_input(model, name, shape, generator)

    outputs = model(**inputs)
    output_names = [spec.name for spec in model.outputs]
    if arguments.output is not None:
        write_arrays(arguments.output, output_names, outputs)
    for name, array in zip(output_names, outputs, strict=True):
        print(_summarize(name, array))
    if arguments.profile or arguments.trace is not None:
        runs = sample_profiles(model, inputs)
        if arguments.profile:
            print_profile(runs)
        if arguments.trace is not None:
            write_trace(arguments.trace, runs)
    if arguments.benchmark:
        print_benchmark(model, inputs)
    if arguments.compare is not None:
        comparison = Comparison(
            model,
            inputs,
            partial(compile_as_asked, cache=False),
            arguments.compare,
            arguments.tolerance,
        )
        if not comparison.report(output_names, outputs):
            sys.exit(_STATUS_IF_DIFFERENT)


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_make_parser(), _run, argv)
