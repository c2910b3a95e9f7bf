"""Published models, compared with Paddle on rendered text."""

import re
import subprocess
from functools import cache

import numpy as np
import pytest

import pdop
from harness.cases import BACKENDS
from harness.comparison import assert_far_apart, assert_matches, assert_reproduces
from harness.pictures import as_batch, render_line, render_page
from harness.references import program_ops

ORIENTATION = "lcnet_x0_25_textline_ori"
DETECTOR = "ocrv6_tiny_det"
RECOGNISER = "ocrv5_mobile_rec"

# The detector's sigmoid is steep: two correct f32 runs can differ by over 1e-4.
TOLERANCES = {ORIENTATION: None, DETECTOR: 1e-3}

PROSE = "The quick brown fox\njumps over\nthe lazy dog"
RECEIPT = "Total 42.50\n\nThank you for calling"

each_model = pytest.mark.parametrize("name", [ORIENTATION, DETECTOR])
each_backend = pytest.mark.parametrize("backend", BACKENDS)


def orientation_inputs():
    upright = render_line("The quick brown fox", 80, 160)
    other = render_line("Thank you", 80, 160)
    # On clear text the softmax saturates and would hide errors; these are ambiguous.
    doubtful = [render_line(text, 80, 160) for text in ("SOS", "0 8 0", "NOON", "x")]
    return [
        as_batch(upright),
        as_batch(upright.rotate(180)),
        as_batch(other, other.rotate(180), *doubtful),
    ]


def detector_inputs():
    return [
        as_batch(render_page(PROSE, 160, 256)),
        as_batch(render_page(RECEIPT, 160, 256)),
        as_batch(render_page(PROSE, 224, 96), render_page(RECEIPT, 224, 96)),
        as_batch(render_page("Exit", 32, 64)),
    ]


# The first two inputs of each model have the same shape.
INPUTS = {ORIENTATION: orientation_inputs(), DETECTOR: detector_inputs()}


@pytest.fixture(scope="module")
def compiled(published_model):
    return cache(lambda name, backend: pdop.compile(published_model(name), backend))


@each_model
@each_backend
def test_matches_paddle(name, backend, compiled, published_model, references):
    reference = references.of_model(published_model(name), [[x] for x in INPUTS[name]])
    assert_reproduces(compiled(name, backend), reference.runs, TOLERANCES[name])


@each_model
@each_backend
def test_output_depends_on_input(name, backend, compiled):
    first, second = (compiled(name, backend)(x)[0] for x in INPUTS[name][:2])
    assert_far_apart(first, second, TOLERANCES[name])


@each_backend
def test_orientation_tells_upright_from_turned(backend, compiled):
    model = compiled(ORIENTATION, backend)
    upright, turned = (model(x)[0][0] for x in INPUTS[ORIENTATION][:2])
    assert upright[0] > 0.9
    assert turned[1] > 0.9


@each_model
def test_no_primitive_is_a_reference_implementation(name, compiled):
    for x in INPUTS[name]:
        events = compiled(name, "onednn").profile(x)
        assert any(event.implementation != "generated" for event in events)
        assert [event.label for event in events if "ref" in event.implementation] == []


@each_model
def test_no_transposes_between_convolutions(name, published_model):
    translate = ["pd-translate", "--import-paddle", published_model(name)]
    imported = subprocess.check_output(translate)
    optimised = subprocess.check_output(
        ["pd-opt", "--pd-graph-pipeline"], input=imported
    )
    ops = re.findall(r"pd_op\.(\w+)", optimised.decode())
    convolutions = [index for index, op in enumerate(ops) if "conv2d" in op]
    first, last = convolutions[0], convolutions[-1]
    assert ops[:first].count("transpose") <= 1
    assert ops[first:last].count("transpose") == 0
    assert ops[last:].count("transpose") <= 1


@each_backend
def test_impossible_size_names_the_layer(backend, compiled, published_model):
    model = compiled(DETECTOR, backend)
    page = INPUTS[DETECTOR][0]
    before = model(page)

    # The pyramid halves 100 rows to 7 and then 4, and cannot add 2 x 4 to 7.
    with pytest.raises(pdop.Error) as error:
        model(as_batch(render_page(PROSE, 100, 128)))

    layers_with_an_add = {
        attribute["AT"]["D"].strip("/")
        for op in program_ops(published_model(DETECTOR))
        if op["#"] == "1.add"
        for attribute in op["A"]
        if attribute["N"] == "struct_name"
    }
    assert any(layer in str(error.value) for layer in layers_with_an_add if layer)
    assert_matches(model(page), before, tolerance=0)


def test_seeded_weights_keep_the_signal_alive(published_model, references):
    lines = [as_batch(render_line(text, 48, 96)) for text in ("quick", "42.50")]
    seeded = references.with_seeded_weights(published_model(RECOGNISER), lines[:1])
    runs = references.of_model(seeded, [[line] for line in lines]).runs
    first, second = (run.outputs[0] for run in runs)
    assert np.isfinite(first).all()
    assert_far_apart(first, second)
