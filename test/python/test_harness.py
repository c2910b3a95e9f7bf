"""The harness itself: a comparison that cannot fail would prove nothing."""

from math import inf, nan
from textwrap import dedent

import numpy as np
import pytest

from harness import Cases, f32, paddle, weight
from harness.cases import load_cases
from harness.comparison import assert_matches, assert_reproduces
from harness.fingerprint import fingerprint
from harness.jobs import PaddleError
from harness.references import References, program_ops
from harness.runs import Run


def floats(*values):
    return np.array(values, np.float32)


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (floats(0.003, 0.001001), floats(0.003, 0.001)),
        (floats(1e-30), floats(0)),
        (floats(nan, 1), floats(1, nan)),
        (floats(-inf), floats(inf)),
        (floats(inf, 2), floats(inf, 1)),
        (floats(1, 1), floats(1)),
        (np.array([1.0]), floats(1)),
        (np.array(1.0), np.array(1 + 1e-9)),
        (np.array([2**60]), np.array([2**60 + 1])),
    ],
)
def test_comparison_refuses(actual, expected):
    with pytest.raises(AssertionError, match="Paddle"):
        assert_matches([actual], [expected])


def test_comparison_is_relative_to_the_largest_finite_element():
    assert_matches([floats(1000, 0.05, nan, inf)], [floats(1000, 0, nan, inf)])


def test_a_floor_judges_each_element_by_itself():
    expected = [floats(1000, 1e-6, 0, nan, inf)]
    assert_matches([floats(1000.05, 1.00005e-6, 0, nan, inf)], expected, floor=0)
    assert_matches([floats(1000, 2e-6, 1e-6, nan, inf)], expected, floor=0.1)
    for wrong in floats(1000, 2e-6, 0, nan, inf), floats(1000, 1e-6, 1e-30, nan, inf):
        with pytest.raises(AssertionError, match="Paddle"):
            assert_matches([wrong], expected, floor=0)


def test_masks_are_whole_and_sparse():
    mask = f32(1000).counts(1, 2).sparse(0.1).containing(0.5)
    values = mask.draw(np.random.default_rng(0), {}, run=0)
    assert set(values) == {0, 0.5, 1, 2}
    assert 50 < np.count_nonzero(values) < 150


def test_a_reused_output_buffer_is_noticed():
    buffer = floats(0)
    runs = [Run([floats(value)], [floats(-value)]) for value in (1, 2)]
    with pytest.raises(AssertionError, match="run 1"):
        assert_reproduces(lambda x: [np.negative(x, out=buffer)], runs)


def test_modes_vary_shapes_and_values():
    case = Cases()
    case("add/example", paddle.add, f32("n", 4), weight(4), sizes={"n": (5, 1, 0)})
    (example,) = case
    assert [x.shape for (x,) in example.feeds("dynamic")] == [(5, 4), (1, 4), (0, 4)]
    (first,), (second,) = example.feeds("static")
    assert first.shape == second.shape == (5, 4)
    assert (first != second).all()
    assert example.feeds("constant") == [[]]


def test_fingerprint_follows_content_and_not_position():
    def fingerprint_of(source):
        scope = {}
        exec(source, scope)
        return fingerprint(scope["function"])

    source = "k = 2\ndef helper(x): return x * k\nfunction = lambda x: helper(x) + 1"
    original = fingerprint_of(source)
    assert fingerprint_of(f"unrelated = 0\n\n{source}") == original
    for old, new in (("k = 2", "k = 3"), ("x * k", "x / k"), ("+ 1", "+ 1.0")):
        assert fingerprint_of(source.replace(old, new)) != original


def test_worker_isolates_faults_and_caches_the_rest(tmp_path, monkeypatch):
    source = tmp_path / "faulty_cases.py"
    source.write_text(
        dedent("""
            import os
            from harness import Cases, F, f16, f32, paddle
            case = Cases()
            case("add/error", paddle.add, f32(2), f32(3))
            case("add/crash", lambda: os.kill(os.getpid(), 9))
            case("relu/sound", F.relu, f16("k"), via_float32=True)
        """)
    )
    error, crash, sound = load_cases(source)
    references = References(tmp_path)
    references.prepare([error, crash, sound])

    monkeypatch.delenv("PDOP_PADDLE_PYTHON")
    with pytest.raises(PaddleError, match="Broadcast dimension mismatch"):
        references.of_case(error, "static")
    with pytest.raises(PaddleError, match="SIGKILL"):
        references.of_case(crash, "static")
    reference = References(tmp_path).of_case(sound, "dynamic")
    assert reference.ops == {"data", "relu", "fetch"}
    results = [op["O"][0]["TT"]["D"][:2] for op in program_ops(reference.directory)]
    assert results == [[{"#": "0.t_f16"}, [-1]]] * 3
    assert len(reference.runs) == 2
    for run in reference.runs:
        assert_matches([np.maximum(run.inputs[0], 0)], run.outputs, tolerance=0)
