"""An index that is out of range raises an error, and harms nothing."""

from pathlib import Path

import numpy as np
import pytest

import pdop
from harness.cases import load_cases

CASES = load_cases(Path(__file__).parent / "ops" / "test_indexing.py").by_name


@pytest.mark.parametrize(
    ("name", "position", "bad_indices"),
    [
        ("gather/rows", 1, (5, -6, 2**63 - 1, -(2**63))),
        ("gather_nd/rows", 1, (19, -20)),
        ("take_along_axis/middle_axis", 1, (7, -8)),
        ("index_select/last_axis", 1, (19, -20)),
        ("index_sample/rows", 1, (19, -1)),
        ("embedding/sentences", 0, (10, -1, 2**32)),
        ("one_hot/matrix", 0, (19, -1)),
    ],
)
def test_bad_index_leaves_the_model_usable(references, name, position, bad_indices):
    reference = references.of_case(CASES[name], "dynamic")
    model = pdop.compile(reference.directory)
    run = reference.runs[0]
    message = f"'{name.partition('/')[0]}' op has an index that is out of range"
    for index in bad_indices:
        inputs = [array.copy() for array in run.inputs]
        inputs[position].flat[-1] = index
        with pytest.raises(pdop.Error, match=message):
            model(*inputs)
    np.testing.assert_array_equal(model(*run.inputs)[0], run.outputs[0])
