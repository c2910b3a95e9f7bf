"""Turns cases into tests, and provides Paddle's references and published models."""

import os
from pathlib import Path

import pytest

from harness.references import References
from zoo.model import MissingModelError, find_published
from zoo.table import ModelTable

# Each test compiles afresh, and leaves nothing in the home folder.
os.environ["PDOP_CACHE_LIMIT"] = "0"
os.environ["PDOP_VERIFY_PASSES"] = "1"


# The tests with each of these marks run only if its option is given.
OPT_IN = {
    "exhaustive": "--all",
    "downloads": "--download",
    "frameworks": "--frameworks",
    "installs": "--install",
}


def pytest_addoption(parser):
    add = parser.getgroup("pdop").addoption
    add("--all", action="store_true", help="run every model on every backend")
    add("--download", action="store_true", help="run the tests that download")
    add("--frameworks", action="store_true", help="test beside other frameworks")
    add("--install", action="store_true", help="install as the docs say")
    add("--cpu", default="host", help="the CPU to compile the op cases for")
    add(
        "--model-table",
        type=Path,
        metavar="FILE",
        help="write the models' errors against Paddle to this Markdown file",
    )


def pytest_configure(config):
    for mark, option in OPT_IN.items():
        config.addinivalue_line("markers", f"{mark}: runs only with {option}")
    is_worker = hasattr(config, "workerinput")
    if (path := config.getoption("--model-table")) and not is_worker:
        config.pluginmanager.register(ModelTable(path))


def pytest_collection_modifyitems(config, items):
    for mark, option in OPT_IN.items():
        if not config.getoption(option):
            marked = [item for item in items if item.get_closest_marker(mark)]
            config.hook.pytest_deselected(items=marked)
            items[:] = [item for item in items if not item.get_closest_marker(mark)]


def pytest_generate_tests(metafunc):
    if "trial" in metafunc.fixturenames and hasattr(metafunc.module, "case"):
        from harness.trials import trial_parameters

        cpu = metafunc.config.getoption("cpu")
        metafunc.parametrize("trial", trial_parameters(metafunc.module.case, cpu))


@pytest.fixture(scope="session")
def references(request):
    """Paddle's side of each comparison, with the selected cases already exported."""
    references = References()
    references.prepare(
        item.callspec.params["trial"].case
        for item in request.session.items
        if "trial" in item.fixturenames
    )
    return references


@pytest.fixture(scope="session")
def published_model():
    """Finds a model's directory by name, or skips the test."""

    def find(name):
        try:
            return find_published(name)
        except MissingModelError as error:
            pytest.skip(str(error))

    return find
