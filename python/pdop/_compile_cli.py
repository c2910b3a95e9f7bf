"""The pd-compile command."""

import argparse
from collections.abc import Sequence

from ._command import collect_dims, make_parser, run_command
from ._compiler import write_library


def _make_parser() -> argparse.ArgumentParser:
    parser = make_parser(
        "pd-compile", "Compiles a Paddle model into a library that needs only libc."
    )
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="libNAME.so", help="the file to write")
    add(
        "--target",
        metavar="TRIPLE",
        help="x86_64-linux-gnu or aarch64-linux-gnu (default: that of --cpu)",
    )
    add(
        "--cpu",
        metavar="NAME",
        help="LLVM's name for the CPU, such as znver4 or neoverse-n1 "
        "(default: x86-64-v3, or armv8-a for Arm)",
    )
    add(
        "--open-inputs",
        action="store_true",
        help="disregard the extents that the program's inputs declare",
    )
    return parser


def _compile(arguments: argparse.Namespace) -> None:
    write_library(
        arguments.model,
        arguments.output,
        target=arguments.target,
        cpu=arguments.cpu,
        precision=arguments.precision,
        dims=collect_dims(arguments),
        open_inputs=arguments.open_inputs,
    )


def main(argv: Sequence[str] | None = None) -> int:
    return run_command(_make_parser(), _compile, argv)
