"""Every model of the zoo, compared with Paddle at two shapes from one compilation."""

import pytest

import pdop
from harness.cases import BACKENDS
from harness.comparison import assert_far_apart, assert_reproduces, relative_error
from harness.runs import Run
from zoo import MODELS
from zoo.model import Defined, MissingModelError


def parameters():
    for name, model in MODELS.items():
        for backend in BACKENDS:
            is_quick = model.quick and backend == "auto"
            marks = [] if is_quick else [pytest.mark.exhaustive]
            yield pytest.param(name, backend, marks=marks)


@pytest.fixture(scope="module", autouse=True)
def export_in_one_process(request, references):
    models = [
        MODELS[item.callspec.params["name"]]
        for item in request.session.items
        if getattr(item, "function", None) is test_model
    ]
    references.prepare_jobs([m.job() for m in models if isinstance(m, Defined)])


@pytest.mark.parametrize(("name", "backend"), list(parameters()))
def test_model(name, backend, references, record_property):
    record_property("model", name)
    record_property("backend", backend)
    model = MODELS[name]
    try:
        reference = model.reference(references)
    except MissingModelError as error:
        pytest.skip(str(error))
    # Shown when the test fails.
    print(f"export: {reference.directory}")

    compiled = pdop.compile(reference.directory, backend)
    runs = [Run(run.inputs, model.canonical(run.outputs)) for run in reference.runs]
    results = assert_reproduces(
        lambda *inputs: model.canonical(compiled(*inputs)), runs, model.tolerance
    )
    assert_far_apart(results[0][0], results[1][0], model.tolerance)

    errors = [
        relative_error(ours, theirs)
        for outputs, run in zip(results, runs, strict=True)
        for ours, theirs in zip(outputs, run.outputs, strict=True)
    ]
    record_property("error", max(errors))
