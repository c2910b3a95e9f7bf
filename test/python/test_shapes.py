"""Symbolic shapes, compared with the shapes that Paddle returns."""

import re
from pathlib import Path

import pytest

import pdop
from harness.cases import BACKENDS, all_cases, load_cases
from harness.comparison import assert_reproduces
from harness.pictures import as_batch, render_line, render_page
from harness.symbolic import AnnotatedModel, run_passes

# These lengths need floating-point arithmetic or the sign of an input, so each is a
# symbol of its own.
UNPREDICTED = ("arange/floats_up_to_an_extent", "arange/step_is_input")
# So do these, or they depend on the data.
UNPREDICTED += (
    "nearest_interp/scale_tensor",
    "nearest_interp/one_scale_for_both",
    "bilinear_interp/scale_tensor",
    "reshape/no_rows_left",
    "sequence_mask/longest",
    "sequence_mask/width_is_input",
)
# This formula is too long to be printed whole.
UNPREDICTED += ("strided_slice/bounds_are_inputs",)
# The branch taken, or the number of iterations, decides these.
UNPREDICTED += (
    "if/shapes_differ",
    "if+reshape/guarded",
    "if+add/checks_only_when_taken",
    "if+conv2d/layouts",
    "while+concat/grows",
    "while+conv2d/shrinks",
    "while/swaps",
    "while/total_from_number",
    "while/nested_total",
    "while/unassigned_before",
    "while+if/starts_empty",
    "array_write+array_to_tensor+slice_array_dense/appends",
    "while+array_write+array_read+assign_out+increment/own_cell",
)
# An array's items have their shapes as data.
UNPREDICTED += (
    "create_array+array_read+array_length/rewrites",
    "array_pop+slice_array/at_-1",
    "array_pop+slice_array/at_1",
)
# The data decides these ops' sizes.
DATA_DEPENDENT = {
    "nonzero",
    "masked_select",
    "unique",
    "unique_consecutive",
    "nms",
    "multiclass_nms3",
    "matrix_nms",
    "generate_proposals",
    "distribute_fpn_proposals",
    "repeat_interleave_with_tensor_index",
    "viterbi_decode",
}
OP_CASES = [
    case
    for case in all_cases()
    if not (case.always_raises or case.xfail or case.name in UNPREDICTED)
    and DATA_DEPENDENT.isdisjoint(case.ops)
]
CHAINS = list(load_cases(Path(__file__).with_name("shape_chains.py")))

each_backend = pytest.mark.parametrize("backend", BACKENDS)


def each_of(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name)


@pytest.fixture(scope="module")
def exports(request, references):
    """The references, with the selected cases exported in one go."""
    items = (item for item in request.session.items if item.module is request.module)
    references.prepare(
        item.callspec.params["case"] for item in items if "case" in item.fixturenames
    )
    return references


def assert_predicts(reference):
    model = AnnotatedModel(pdop.load(reference.directory))
    assert reference.runs
    for run in reference.runs:
        assert model.predict(run.inputs) == [output.shape for output in run.outputs]


@each_of(OP_CASES)
def test_op_has_paddles_shapes(case, exports):
    for mode in case.modes:
        assert_predicts(exports.of_case(case, mode))


@each_of(CHAINS)
def test_random_chain_has_paddles_shapes(case, exports):
    assert_predicts(exports.of_case(case, "dynamic"))


@pytest.fixture(scope="module")
def recogniser(published_model, references):
    lines = [as_batch(render_line("quick", 48, 96))]
    return references.with_seeded_weights(published_model("ocrv5_mobile_rec"), lines)


def test_recogniser_shapes_follow_from_batch_and_width(recogniser):
    model = AnnotatedModel(pdop.load(recogniser, dims={"x": ["N", 3, 48, "W"]}))
    steps = "max(1, (W + 3) floordiv 8)"
    names = {name for shape in model.shapes for name in shape.symbols}
    assert names == {"N", "W", steps}
    assert list(map(str, model.output_shapes)) == [f"[N, {steps}, 18385]"]


@each_backend
def test_recogniser_matches_paddle(backend, recogniser, references):
    pair = [render_line(text, 48, 173) for text in ("The lazy dog", "Total 42.50")]
    feeds = [[as_batch(render_line("quick", 48, 96))], [as_batch(*pair)]]
    reference = references.of_model(recogniser, feeds)
    assert_reproduces(pdop.compile(recogniser, backend), reference.runs)


SIDES = [pdop.Dim(name, min=1, multiple_of=32) for name in "HW"]
DETECTOR_DIMS = {"x": ["N", 3, *SIDES]}


def lower_detector(path, backend, dims):
    """The IR once no `pd_op` op is left, without its weights."""
    module = pdop.load(path, dims=dims)
    run_passes(module, "pd-graph-pipeline")
    if backend != "linalg":
        selective = str(backend == "auto").lower()
        run_passes(module, f"func.func(convert-pd-to-onednn{{selective={selective}}})")
    run_passes(module, "func.func(convert-pd-to-linalg)")
    return module.operation.get_asm(large_elements_limit=1).partition("{-#")[0]


def find_run_time_work(text):
    """The broadcasts, and the checks other than those of stated facts."""
    # A stretch becomes a branch, or a kernel with its label that has zero strides.
    broadcasts = re.findall(r"scf\.if|stretch", text)
    messages = re.findall(r'cf\.assert .*?"(.*)"', text)
    return broadcasts, [m for m in messages if "a fact stated about" not in m]


@each_backend
def test_facts_remove_the_detectors_broadcasts_and_checks(backend, published_model):
    path = published_model("ocrv6_tiny_det")
    assert all(find_run_time_work(lower_detector(path, backend, None)))

    text = lower_detector(path, backend, DETECTOR_DIMS)
    assert find_run_time_work(text) == ([], [])
    assert text.rindex("cf.assert") < text.index("tensor.empty")


def test_detector_relies_on_facts_and_checks_them(published_model, references):
    path = published_model("ocrv6_tiny_det")
    model = pdop.compile(path, dims=DETECTOR_DIMS)
    feeds = [[as_batch(render_page("Exit", *size))] for size in [(32, 64), (96, 160)]]
    assert_reproduces(model, references.of_model(path, feeds).runs, tolerance=1e-3)
    with pytest.raises(pdop.Error, match="H must be a multiple of 32"):
        model(as_batch(render_page("Exit", 48, 64)))
