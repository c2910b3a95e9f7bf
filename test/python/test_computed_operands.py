"""A shape operand with impossible contents raises an error, and harms nothing."""

from functools import cache

import numpy as np
import pytest

import pdop
from harness.cases import all_cases
from harness.comparison import assert_matches


@cache
def find_case(name):
    return next(case for case in all_cases() if case.name == name)


@pytest.mark.parametrize(
    ("name", "position", "contents", "message"),
    [
        ("strided_slice/bounds_are_inputs", 3, [0], "strided_slice.*stride of 0"),
        ("split/sections_are_inputs", 1, 2, "split.*add up"),
        ("split/sections_are_inputs", 1, -2, "split.*below -1"),
        ("tile/times_are_input", 1, [-1, -1], "tile.*negative"),
        ("tile/times_are_input", 1, [2**31 - 1, 2**31 - 1], "tile.*too many"),
        ("pad3d/paddings_are_input", 1, [12, 0, 0, 0], "pad3d.*reflect"),
        ("pad3d/paddings_are_input", 1, [-9, -9, 0, 0], "pad3d.*crops"),
        ("bilinear_interp/size_list", 1, [0], "bilinear_interp.*empty output"),
        ("bilinear_interp/scale_tensor", 1, [0.01, 1], "bilinear_interp.*empty output"),
        ("bilinear_interp/scale_tensor", 1, [1, np.nan], "bilinear_interp.*scale"),
    ],
)
def test_bad_contents_leave_the_model_usable(
    references, name, position, contents, message
):
    reference = references.of_case(find_case(name), "dynamic")
    model = pdop.compile(reference.directory)
    run = reference.runs[0]
    inputs = list(run.inputs)
    inputs[position] = np.array(contents, inputs[position].dtype)
    with pytest.raises(pdop.Error, match=message):
        model(*inputs)
    assert_matches(model(*run.inputs), run.outputs)
