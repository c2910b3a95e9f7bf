"""Deformable convolutions."""

from math import inf, nan

from harness import Cases, f32, f64, given, paddle, weight

case = Cases()

convolve = paddle.vision.ops.deform_conv2d

case(
    "deformable_conv/same_size",
    lambda x, offset, filters, mask: convolve(x, offset, filters, padding=1, mask=mask),
    f32("n", 20, "h", "w"),
    f32("n", 18, "h", "w").within(-4, 4),
    weight(24, 20, 3, 3),
    f32("n", 9, "h", "w"),
)
case(
    "deformable_conv/every_attribute",
    convolve,
    f64("n", 12, 9, 8),
    f64("n", 36, 5, 4),
    f64(6, 6, 3, 2),
    stride=(2, 1),
    padding=(1, 0),
    dilation=(1, 4),
    deformable_groups=3,
    groups=2,
)
case(
    "deformable_conv/odd_places",
    convolve,
    f32(1, 1, 2, 3).within(1, 2),
    given("float32", [[[[nan, 0, -1], [1e30, 0, 0]], [[0, inf, 0], [0, -0.5, 0.5]]]]),
    weight(2, 1, 1, 1),
)


def test_matches_paddle(trial, references):
    trial.check(references)
