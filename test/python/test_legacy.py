"""Paddle 2's .pdmodel format, against Paddle 2."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw

import legacy_cases
import pdop
from harness.cases import all_cases
from harness.comparison import assert_matches, assert_reproduces
from harness.fingerprint import fingerprint
from harness.jobs import Job
from harness.references import LegacyReferences, References
from harness.trained import CLASSIFIER, DETECTOR, RECOGNISER, find_trained_models
from pdop import inference

# PdOp gives Paddle 3's results for these, as docs/differences.md says.
DIFFERENT_IN_PADDLE_2 = {
    "it crashes": [
        "grid_sample/odd_places",
        "nanmedian/none_left",
        "nanmedian/two_axes",
        "slice+transpose+tile+concat+pad+add+sum/empty_along_each_axis",
    ],
    "it drops a NaN": [
        "amax+amin/non_finite",
        "max/non_finite",
        "maximum/non_finite",
        "min/non_finite",
        "minimum/non_finite",
    ],
    "it rounds narrow types otherwise": [
        "bilinear_interp/uint8",
        "cast/float16_to_bfloat16",
        "cast/float32_to_bfloat16",
        "cast/float32_to_float16",
        "cast/float64_to_float16",
        "cast/folded_float32",
        "cast/folded_float64",
        "cast/round_trip_rounds",
        "sum/bfloat16",
    ],
    "it leaves a result unset": [
        "add_n/three",
        "grid_sample/volumes_corners",
        "grid_sample/volumes_edges",
    ],
}
LEFT_OUT = {name for names in DIFFERENT_IN_PADDLE_2.values() for name in names}

REFUSED = {
    "all/float32": "must be ranked tensor of number values",
    "any/float32": "must be ranked tensor of number values",
    "while+if/nested": "is read before it is written",
    "while/nested_total": "changes its rank",
    "while/total_from_number": "changes its rank",
}

SHARED = [
    case
    for case in all_cases()
    if not (case.raises or case.via_float32 or case.name in LEFT_OUT)
]


@pytest.fixture(scope="module")
def references():
    return LegacyReferences()


@pytest.mark.parametrize("case", [*legacy_cases.case], ids=lambda case: case.name)
def test_old_op_matches_paddle(references, case):
    references.prepare(legacy_cases.case)
    reference = references.of_case(case)
    assert reference.runs, (reference.directory / "reason.txt").read_text()
    assert_reproduces(pdop.compile(reference.directory), reference.runs)


@pytest.mark.parametrize("family", sorted({case.source.stem for case in SHARED}))
def test_op_family_matches_paddle(references, family):
    """Paddle 2 cannot export every case, so a family is the unit."""
    cases = [case for case in SHARED if case.source.stem == family]
    references.prepare(SHARED)
    problems = []
    for case in cases:
        reference = references.of_case(case)
        try:
            if case.name in REFUSED:
                with pytest.raises(pdop.Error, match=REFUSED[case.name]):
                    pdop.compile(reference.directory)
            elif reference.runs:
                model = pdop.compile(reference.directory)
                assert_reproduces(
                    model, reference.runs, case.tolerance, floor=case.floor
                )
        except (AssertionError, pdop.Error) as error:
            problems.append(f"{case.name}, in {reference.directory}: {error}")
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize(
    ("name", "shapes"),
    [
        (DETECTOR, [(1, 96, 224), (2, 64, 32), (1, 160, 320)]),
        (RECOGNISER, [(1, 48, 320), (3, 48, 100), (1, 48, 16)]),
        (CLASSIFIER, [(1, 48, 192), (4, 48, 192), (2, 48, 100)]),
    ],
)
def test_trained_model_matches_paddle(references, name, shapes):
    feeds = [[draw_text(*shape)] for shape in shapes]
    reference = references.of_model(find_trained_models() / name, feeds)
    for directory in reference.directory, translate(reference.directory):
        assert_reproduces(pdop.compile(directory), reference.runs, 1e-3)


@pytest.mark.parametrize(
    "name", ["slice/to_rank_0", "reshape/inferred", "if/nested", "while/swaps"]
)
def test_what_paddle_3_translates(references, name):
    reference = references.of_case(next(c for c in SHARED if c.name == name))
    assert_reproduces(pdop.compile(translate(reference.directory)), reference.runs)


def translate(directory):
    key = fingerprint((directory / "inference.pdmodel").read_bytes())
    job = Job("paddle_worker.exporting:translate_legacy", (directory,), key)
    return References().of_job(job).directory


def draw_text(batch, height, width):
    pictures = []
    for number in range(batch):
        picture = Image.new("RGB", (width, height), "white")
        ImageDraw.Draw(picture).text(
            (2, 8), f"{number} Paddle 2", "black", font_size=28
        )
        pictures.append(np.float32(picture).transpose(2, 0, 1) / 127.5 - 1)
    return np.stack(pictures)


@pytest.fixture
def product(references):
    """An export with one parameter, `x1`."""
    return references.of_case(legacy_cases.case.by_name["mul/flattening"])


@pytest.mark.parametrize(
    ("program", "weights", "path"),
    [
        ("m.pdmodel", "m.pdiparams", "."),
        ("m.pdmodel", "m.pdiparams", "m"),
        ("m.pdmodel", "m.pdiparams", "m.pdmodel"),
        ("3f9a", "3f9a.pdiparams", "3f9a"),
        ("__model__", "__params__", "."),
        ("__model__", "params", "__model__"),
        ("__model__", "x1", "."),
    ],
)
def test_paths(product, tmp_path, program, weights, path):
    shutil.copy(product.directory / "inference.pdmodel", tmp_path / program)
    shutil.copy(product.directory / "inference.pdiparams", tmp_path / weights)
    (tmp_path / "config.json").write_text("{}")
    assert_reproduces(pdop.compile(tmp_path / path), product.runs)


def test_the_cache_follows_separate_weights(product, tmp_path, monkeypatch):
    monkeypatch.delenv("PDOP_CACHE_LIMIT")
    (folder := tmp_path / "model").mkdir()
    shutil.copy(product.directory / "inference.pdmodel", folder / "__model__")
    weights = (product.directory / "inference.pdiparams").read_bytes()
    found = []
    for contents in weights, weights, weights[:-4] + bytes(4):
        (folder / "x1").write_bytes(contents)
        found.append(pdop.compile(folder, cache=tmp_path / "cache").from_cache)
    assert found == [False, True, False]


def test_predictor(product):
    program, weights = (
        product.directory / f"inference.{s}" for s in ("pdmodel", "pdiparams")
    )
    in_memory = inference.Config()
    contents = program.read_bytes(), weights.read_bytes()
    in_memory.set_model_buffer(
        contents[0], len(contents[0]), contents[1], len(contents[1])
    )
    by_stem = inference.Config(product.directory, "inference")
    for config in inference.Config(program, weights), by_stem, in_memory:
        outputs = inference.create_predictor(config).run(product.runs[0].inputs)
        assert_matches(outputs, product.runs[0].outputs)


def test_every_cut_and_many_altered_bytes_give_a_model_or_an_error(
    references, tmp_path
):
    name = "rnn/lstm"
    export = references.of_case(legacy_cases.case.by_name[name]).directory
    shutil.copy(export / "inference.pdiparams", tmp_path)
    original = np.fromfile(export / "inference.pdmodel", np.uint8)
    generator = np.random.default_rng(0)
    variants = [original[:size] for size in range(0, original.size, 7)]
    for _ in range(500):
        variants.append(original.copy())
        variants[-1][generator.integers(original.size)] = generator.integers(256)
    refusals = 0
    for contents in variants:
        contents.tofile(tmp_path / "inference.pdmodel")
        try:
            pdop.load(tmp_path)
        except pdop.Error as error:
            assert "inference.pd" in str(error)
            refusals += 1
    assert refusals > len(variants) / 3


@pytest.mark.parametrize("style", ["calibrated", "trained"])
def test_quantised_export_matches_paddle(references, style):
    job = Job("paddle_worker.quantizing:export_quantized", (style,), style)
    reference = references.of_job(job)
    # One rounding that falls the other way moves a result by a step of 1 in 127.
    for cpu in "host", "x86-64-v2":
        model = pdop.compile(reference.directory, cpu=cpu)
        assert_reproduces(model, reference.runs, 1e-2)
    profile = model.profile(*reference.runs[0].inputs)
    assert any(kernel.label.startswith("integers of conv2d") for kernel in profile)
