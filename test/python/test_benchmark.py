"""The figures that the benchmark derives, and the page that it writes."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def benchmarks(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")


@pytest.fixture
def results():
    """PdOp is twice as fast as the best peer, except on ResNet-50."""
    from results import Comparison, Results, Timing
    from workloads import SUITE

    def compare(name, ours, is_stream=False):
        timings = [
            Timing("auto", 2, "v", 3, 0, 0, [ours, ours, 9], 0.05),
            Timing("auto", 1, "v", 9, 0, 0, [0.18]),
            Timing("fast", 2, "v", 9, 0, 0, [0.08], error=2e-3),
            Timing("openvino-default", 2, "v", 9, 0, 0, [0.05], error=1e-2),
            Timing("onnxruntime", 2, "v", 0.01, 0, 0, [0.2]),
            Timing("openvino", 2, "v", 0.1, 0, 0, [0.3]),
        ]
        return Comparison(name, "1x3", is_stream, None, timings)

    suite = [compare(name, 0.4 if name == "resnet50" else 0.1) for name in SUITE]
    others = [compare("swin_t", 5), compare("stream", 0.5, is_stream=True)]
    return Results("CPU", {1: 1e9, 2: 2e9}, suite + others)


def test_figures(results):
    from goals import compute_figures

    assert [figure.cells()[1:] for figure in compute_figures(results)] == [
        [f"{2**0.8:.2f}", "at least 1.5", "met", "10 of 10 models"],
        ["0.50", "at least 1.15", "partial", "resnet50"],
        ["0.02", "at least 1.4", "missed", "stream"],
        ["2.50", "at least 1.8", "partial", "10 of 18 models"],
        ["0.62", "at least 1.25", "partial", "10 of 18 models"],
        ["0.45", "at least 1.7", "partial", "resnet50"],
        ["30.00", "at most 5", "partial", "lcnet_x1_0_doc_ori"],
        ["0.50", "at most 1", "partial", "lcnet_x1_0_doc_ori"],
    ]


def test_a_missing_model_meets_no_goal(results):
    from goals import compute_figures

    del results.comparisons[0]
    assert next(compute_figures(results)).cells()[3:] == ["partial", "9 of 10 models"]


def test_publishing_keeps_the_prose(results, tmp_path):
    from publish import BEGIN, END, publish

    page = tmp_path / "page.md"
    page.write_text(f"before\n{BEGIN}\nstale\n{END}\nafter\n")
    results.save(tmp_path / "run.json")
    publish(results.load(tmp_path / "run.json"), page)

    text = page.read_text()
    assert text.startswith("before\n") and text.endswith("\nafter\n")
    assert "stale" not in text
    assert "| resnet50 | 1x3 | 400.0 | 80.0 | 50.0 | 200.0 | 300.0 | 0.50 |" in text
    assert "| resnet50 | 0e+00 | 2e-03 | 1e-02 |" in text
    assert "resnet50" in ElementTree.parse(tmp_path / "page.svg").getroot().itertext()


def test_no_shape_of_the_stream_repeats():
    from inputs import draw_stream

    assert (
        len({shape for page, lines in draw_stream() for shape in (page, *lines)}) == 200
    )


def test_a_wrong_output_is_refused():
    from measurement import check_outputs
    from worker import WorkerError

    reference = [np.float32([1, 100])]
    assert check_outputs([np.float32([1.25, 100])], reference) == 0.0025
    for wrong in ([2, 100], [np.nan, 100], [1]):
        with pytest.raises(WorkerError):
            check_outputs([np.float32(wrong)], reference)
