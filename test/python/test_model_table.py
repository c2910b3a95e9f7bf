"""The page that --model-table writes."""

from types import SimpleNamespace

import numpy as np

from harness.comparison import relative_error
from zoo.table import ModelTable


def report(backend, outcome, **facts):
    return SimpleNamespace(
        when="call",
        passed=outcome == "passed",
        skipped=outcome == "skipped",
        user_properties=[("model", "lenet"), ("backend", backend), *facts.items()],
    )


def test_only_a_pass_shows_an_error(tmp_path):
    table = ModelTable(tmp_path / "models.md")
    table.pytest_runtest_logreport(report("auto", "passed", error=1.26e-6))
    table.pytest_runtest_logreport(report("linalg", "failed"))
    table.pytest_runtest_logreport(report("onednn", "skipped"))
    table.pytest_sessionfinish()
    row = "| `lenet` | LeNet | 1x1x28x28 | 2x1x28x28 | 1.3e-06 | fails | not run |"
    assert row in (tmp_path / "models.md").read_text().splitlines()


def test_a_run_without_models_leaves_the_page(tmp_path):
    (tmp_path / "models.md").write_text("measured")
    ModelTable(tmp_path / "models.md").pytest_sessionfinish()
    assert (tmp_path / "models.md").read_text() == "measured"


def test_error_is_relative_to_the_largest_finite_magnitude():
    expected = np.float32([-8, 1, np.inf])
    assert relative_error(np.float32([-8, 3, np.inf]), expected) == 0.25
    assert relative_error(np.zeros(2), np.zeros(2)) == 0
