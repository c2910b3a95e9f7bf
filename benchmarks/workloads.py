"""The models that are benchmarked, and the calls that are made to them."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import architectures
from cache import cached
from engines import Arrays
from inputs import LINE_HEIGHT, Shape, draw_stream, make_inputs

import zoo
from harness.references import References

ROOT = Path(__file__).resolve().parents[1]
PUBLISHED_MODELS = Path(os.environ.get("PDOP_MODELS", ROOT.parent / "shared/models"))
SHAPE = r"[1-9][0-9]*(x[1-9][0-9]*)*"


class WorkloadError(Exception):
    """A workload is misspelt, or its model is not there."""


@dataclass(frozen=True)
class Call:
    """The inputs for one of a workload's programs."""

    program: int
    inputs: Arrays


@dataclass(frozen=True)
class Workload:
    """Either one call that is repeated, or a stream of calls that are made once."""

    description: str
    programs: list[Path]
    # One for each program, on which an engine is checked before it is timed.
    calls: list[Call]
    stream: list[Call] = field(default_factory=list)
    # Whether every engine is told the inputs' shapes when it loads the model.
    is_static: bool = False


def describe(inputs: Arrays) -> str:
    return ",".join(dict.fromkeys("x".join(map(str, a.shape)) for a in inputs))


def repeat(program: Path, inputs: Arrays, is_static: bool = False) -> Workload:
    return Workload(describe(inputs), [program], [Call(0, inputs)], [], is_static)


def find_program(model: Path) -> Path:
    """Returns the .json file of a model named by its folder, that file or its stem."""
    for program in (model / "inference.json", Path(f"{model}.json"), model):
        if program.suffix == ".json" and program.is_file():
            return program.resolve()
    raise WorkloadError(f"there is no Paddle model at {model}")


def keep_export(key: list[object], export: Callable[[], Path]) -> Path:
    """Copies a model out of the tests' cache, which any edit to them renews."""

    def fill(folder: Path) -> None:
        print("  exporting; the next run reuses the files", flush=True)
        for file in export().glob("inference.*"):
            shutil.copy(file, folder)

    return cached("models", key, fill) / "inference.json"


def find_published(name: str, shape: Shape) -> Path:
    """A program that comes without weights gets seeded ones."""
    program = find_program(PUBLISHED_MODELS / name)
    if program.with_suffix(".pdiparams").exists():
        return program
    # Seeding runs the model once for each layer, so a page is kept small.
    small = (1, 3, 160, 160) if name.endswith("_det") else (1, *shape[1:])
    return keep_export(
        [program],
        lambda: References().with_seeded_weights(program.parent, make_inputs([small])),
    )


def published(name: str, shape: Shape) -> Workload:
    return repeat(find_published(name, shape), make_inputs([shape]))


def from_zoo(name: str, **sizes: int) -> Workload:
    model = zoo.MODELS[name]
    program = keep_export([model.job().key], lambda: zoo.directory_of(name))
    return repeat(program, model.draw(sizes), is_static=True)


def from_toolkit(name: str) -> Workload:
    side = architectures.ARCHITECTURES[name][1]
    inputs = make_inputs([(1, 3, side, side)])
    environment = Path(os.environ["PDOP_ARCHITECTURES_PYTHON"]).parents[1]
    (packages,) = environment.glob("lib/python3.??/site-packages")
    script = Path(architectures.__file__)
    # paddle2onnx cannot read all that a later Paddle writes.
    python = os.environ["PDOP_PEERS_PYTHON"]

    def export(folder: Path) -> None:
        command: list[str | Path] = [python, script, packages, name, folder]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode:
            raise WorkloadError(f"{name} cannot be exported: {run.stderr[-400:]}")

    key: list[object] = [name, script, str(environment), python]
    program = keep_export(
        key,
        lambda: References().with_seeded_weights(cached("raw", key, export), inputs),
    )
    return repeat(program, inputs, is_static=True)


def ocr_stream() -> Workload:
    # The calls that check an engine have shapes that the stream does not.
    checked = [(1, 3, 256, 288), (1, 3, LINE_HEIGHT, 56)]
    programs = [
        find_published(name, PUBLISHED[name])
        for name in ("ocrv5_mobile_det", "ocrv5_mobile_rec")
    ]
    calls = [Call(index, make_inputs([shape])) for index, shape in enumerate(checked)]
    stream = []
    for page, lines in draw_stream():
        stream.append(Call(0, make_inputs([page])))
        stream += [Call(1, make_inputs([line])) for line in lines]
    return Workload(f"{len(stream)} sizes", programs, calls, stream)


def from_path(model: Path, shapes: list[Shape]) -> Workload:
    return repeat(find_program(model), make_inputs(shapes))


PUBLISHED: dict[str, Shape] = {
    "lcnet_x1_0_doc_ori": (1, 3, 224, 224),
    "ocrv6_tiny_det": (1, 3, 640, 640),
    "ocrv6_tiny_rec": (6, 3, 48, 320),
    "ocrv5_mobile_det": (1, 3, 640, 640),
    "ocrv5_mobile_rec": (6, 3, 48, 320),
    "ocrv5_server_det": (1, 3, 640, 640),
    "ocrv5_server_rec": (1, 3, 48, 320),
}

NAMED: dict[str, Callable[[], Workload]] = {
    **{name: partial(published, name, shape) for name, shape in PUBLISHED.items()},
    "resnet50": partial(from_zoo, "resnet50", n=1),
    "mobilenet_v2": partial(from_zoo, "mobilenet_v2", n=1),
    "encoder": partial(from_zoo, "bert", n=1, length=128),
    **{name: partial(from_toolkit, name) for name in architectures.ARCHITECTURES},
    "swin_t": partial(from_zoo, "swin_t", n=1),
    "stream": ocr_stream,
    "lcnet_x0_25_textline_ori": partial(
        published, "lcnet_x0_25_textline_ori", (6, 3, 80, 160)
    ),
    "digits": partial(from_path, ROOT / "examples/digits/model", [(64, 1, 28, 28)]),
}

# The two sets of models that the summary's figures are taken over.
SUITE = [*PUBLISHED, "resnet50", "mobilenet_v2", "encoder"]
TOOLKIT_SUITE = list(architectures.ARCHITECTURES)
DEFAULTS = [*SUITE, *TOOLKIT_SUITE, "stream"]


def parse_workload(text: str) -> Callable[[], Workload]:
    """Returns what prepares the workload, which can take minutes the first time."""
    if text in NAMED:
        return NAMED[text]
    path, _, shapes = text.rpartition(":")
    if not path or not re.fullmatch(f"{SHAPE}(,{SHAPE})*", shapes):
        raise WorkloadError(
            f"{text!r} is neither a workload's name ({', '.join(NAMED)}) "
            "nor of the form MODEL_PATH:1x3x640x640"
        )
    weights = find_program(Path(path)).with_suffix(".pdiparams")
    if not weights.is_file():
        raise WorkloadError(f"{weights} is missing")
    extents = [tuple(map(int, shape.split("x"))) for shape in shapes.split(",")]
    return partial(from_path, Path(path), extents)
