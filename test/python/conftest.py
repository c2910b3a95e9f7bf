"""Turns cases into tests, and provides Paddle's references and published models."""

import os
from pathlib import Path

import pytest

from harness.references import References

# The test processes share the cores, so idle OpenMP threads must not spin. The
# runtime reads this as it loads, which is why pdop is not imported above.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


def pytest_generate_tests(metafunc):
    if "trial" in metafunc.fixturenames:
        from harness.trials import trial_parameters

        metafunc.parametrize("trial", trial_parameters(metafunc.module.case))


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
        models = os.environ.get("PDOP_MODELS")
        if not models or not Path(models, name).is_dir():
            pytest.skip(f"{name} is not in the directory named by PDOP_MODELS")
        return Path(models, name).resolve()

    return find
