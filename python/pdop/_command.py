"""What the commands pd-run and pd-compile share."""

import argparse
import re
import signal
import sys
from collections.abc import Callable, Sequence
from typing import NoReturn

from ._compiler import PRECISIONS
from ._dims import Dim
from ._error import Error
from ._printable import make_printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see {self.prog} --help)\n")


def _parse_dim(text: str) -> Dim:
    match = re.fullmatch(r"(\?|\w+)((?::(?:min|max|multiple_of)=[0-9]+)*)", text)
    if not match:
        raise Error(f"expected a dimension such as 3, ?, N or W:max=640, not '{text}'")
    facts = {key: int(n) for key, n in re.findall(r":(\w+)=(\d+)", match[2])}
    if text.isdecimal():
        return Dim(min=int(text), max=int(text))
    return Dim(None if match[1] == "?" else match[1], **facts)


def _parse_dims(text: str) -> tuple[str, list[Dim]]:
    name, equals, dims = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=DIM,DIM..., not '{text}'")
    try:
        return name, [_parse_dim(dim) for dim in dims.split(",")] if dims else []
    except Error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def make_parser(command: str, description: str) -> argparse.ArgumentParser:
    """It has the model, and the options that shape the model's code."""
    parser = _Parser(prog=command, description=description)
    add = parser.add_argument
    add(
        "model",
        metavar="MODEL",
        help="the model's folder, its .json or .pdmodel file, the stem of its files, "
        "or a .mlir or .mlirbc file",
    )
    add(
        "--dims",
        action="append",
        default=[],
        type=_parse_dims,
        metavar="NAME=DIM,...",
        help="state facts about an input's shape, such as x=N,3,48,W:max=3200",
    )
    add(
        "--precision",
        choices=PRECISIONS,
        default="f32",
        help="fast lets large sums of products use 16-bit integers (default: f32)",
    )
    return parser


def collect_dims(arguments: argparse.Namespace) -> dict[str, list[Dim]]:
    dims = dict(arguments.dims)
    if len(dims) != len(arguments.dims):
        raise Error("--dims is given twice for one input")
    return dims


def run_command(
    parser: argparse.ArgumentParser,
    work: Callable[[argparse.Namespace], None],
    argv: Sequence[str] | None,
) -> int:
    # End at once, and without a traceback, on Ctrl-C or when a pipe closes.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    try:
        work(parser.parse_args(argv))
    except (Error, MemoryError) as error:
        message = "; ".join(str(error).splitlines()) or "out of memory"
        print(f"{parser.prog}: error: {make_printable(message)}", file=sys.stderr)
        return 1
    return 0
