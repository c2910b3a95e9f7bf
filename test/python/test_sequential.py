"""What Paddle leaves open about sorts and scatters: ties, and bad indices."""

from pathlib import Path

import numpy as np
import pytest

import pdop
from harness.cases import load_cases


def compile_case(references, family, name):
    """A case's dynamic export, and its first run."""
    cases = load_cases(Path(__file__).parent / "ops" / f"test_{family}.py")
    reference = references.of_case(cases.by_name[name], "dynamic")
    return pdop.compile(reference.directory), reference.runs[0]


def test_topk_is_a_stable_sort(references):
    model, _ = compile_case(references, "sorting", "topk/computed_k")
    random = np.random.default_rng(0)
    for size in (1, 2, 3, 8, 33, 1000):
        noise = random.integers(0, size // 3 + 2, size)
        x = np.stack([noise, np.sort(noise), -np.sort(noise)]).astype(np.float32)
        order = np.argsort(-x, axis=1, kind="stable")
        for k in {0, 1, size // 3, size // 2, size - 1, size}:
            values, indices = model(x, np.array([k]))
            np.testing.assert_array_equal(indices, order[:, :k])
            np.testing.assert_array_equal(values, np.take_along_axis(x, indices, 1))


OUT_OF_RANGE = "has an index that is out of range"


@pytest.mark.parametrize(
    ("family", "name", "position", "bad_values", "problem"),
    [
        ("scatter", "scatter/rows", 1, (5, -6, 2**63 - 1, -(2**63)), OUT_OF_RANGE),
        ("scatter", "index_add/middle_axis", 1, (5, -6), OUT_OF_RANGE),
        ("scatter", "scatter_nd_add/slices", 1, (4, -5, 2**62), OUT_OF_RANGE),
        ("scatter", "put_along_axis/every_reduction", 1, (6, -7), OUT_OF_RANGE),
        ("scatter", "index_put/broadcast_indices", 3, (4, -5), OUT_OF_RANGE),
        ("sorting", "topk/computed_k", 1, (-1, 20), "has .*'k'"),
        (
            "suppression",
            "multiclass_nms3/boxes_for_each_class",
            2,
            (16, -1),
            "has a 'rois_num'",
        ),
        ("boxes", "roi_align/adaptive", 2, (1, 3, -1), "has a 'boxes_num'"),
        (
            "boxes",
            "roi_align/adaptive",
            1,
            (1e30, np.nan),
            "has a box that needs too many",
        ),
    ],
)
def test_bad_data_leaves_the_model_usable(
    references, family, name, position, bad_values, problem
):
    model, run = compile_case(references, family, name)
    before = model(*run.inputs)
    for value in bad_values:
        inputs = [array.copy() for array in run.inputs]
        inputs[position].flat[-1] = value
        with pytest.raises(
            pdop.Error, match=f"'{name.partition('/')[0]}' op {problem}"
        ):
            model(*inputs)
    np.testing.assert_equal(model(*run.inputs), before)
