"""Ops that move elements between pixels and channels."""

from harness import C, Cases, F, f32, f64

case = Cases()

case("pixel_shuffle/nchw", F.pixel_shuffle, f32("n", 18, "h", "w"), 3)
case("pixel_shuffle/nhwc", F.pixel_shuffle, f64("n", "h", "w", 76), 2, "NHWC")
# Paddle cannot export a dynamic height or width.
case("pixel_unshuffle/nchw", F.pixel_unshuffle, f32("n", "c", 6, 21), 3)
case("pixel_unshuffle/nhwc", F.pixel_unshuffle, f64("n", 4, 6, 5), 2, "NHWC")
case("channel_shuffle/nchw", F.channel_shuffle, f32("n", 12, "h", "w"), 3)
case("channel_shuffle/nhwc", F.channel_shuffle, f64("n", "h", "w", 38), 2, "NHWC")
case(
    "channel_shuffle/empty",
    F.channel_shuffle,
    f32("n", 4, 2, 2),
    2,
    sizes={"n": (0, 2)},
)

case("unfold/patches", F.unfold, f32("n", 3, "h", "w"), 3, 3)
case(
    "unfold/every_attribute",
    F.unfold,
    f64("n", "c", "h", "w"),
    [2, 3],
    [2, 1],
    [1, 2, 0, 3],
    [3, 2],
)
case(
    "unfold/too_small",
    F.unfold,
    f32(1, 2, "h", "w"),
    3,
    2,
    bad_sizes={"h": 2},
    raises="unfold",
)


case(
    "fold/overlapping",
    C.fold,
    f32("n", 12, 12),
    [4, 5],
    [2, 2],
    [1, 1],
    [0] * 4,
    [1, 1],
)
case(
    "fold/every_attribute",
    F.fold,
    f64(2, 12, 16),
    [7, 6],
    [3, 2],
    strides=[2, 1],
    paddings=[1, 0, 1, 0],
    dilations=[1, 2],
)


def test_matches_paddle(trial, references):
    trial.check(references)
