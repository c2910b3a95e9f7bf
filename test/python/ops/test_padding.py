"""Ops that add borders."""

from harness import C, Cases, F, bf16, f32, f64, given, i32, i64, tensor

case = Cases()
IMAGE = f32("n", 3, "h", "w")
MODES = ("constant", "reflect", "replicate", "circular")


def in_every_mode(x, paddings, **attributes):
    return [F.pad(x, paddings, mode, 1.7, **attributes) for mode in MODES]


case("pad/every_axis", F.pad, f64("n", 3, "k"), [1, 0, 0, 2, 20, 3], value=0.1)
case("pad/integers", F.pad, tensor("int16", "m", "k"), [0, 0, 1, 2], value=-3)
case("pad/value_is_input", C.pad, bf16("k"), [2, 1], f32(1))
case(
    "pad/from_nothing",
    F.pad,
    f32(2, "a", 40),
    [0, 0, 1, 2, 0, 0],
    value=1,
    sizes={"a": (0, 3)},
)

case("pad3d/images", in_every_mode, IMAGE, [1, 8, 6, 0])
case(
    "pad3d/nhwc",
    in_every_mode,
    f64("n", "h", "w", 19),
    [2, 1, 0, 3],
    data_format="NHWC",
)
case("pad3d/sequences", in_every_mode, i32("n", 3, "k"), [2, 5], data_format="NCL")
case(
    "pad3d/volumes",
    in_every_mode,
    i64("n", 2, 4, "h", "w"),
    [1, 2, 3, 0, 2, 3],
    data_format="NCDHW",
)
case(
    "pad3d/ndhwc",
    in_every_mode,
    f32("n", 4, "h", "w", 2),
    [1, 2, 3, 0, 2, 3],
    data_format="NDHWC",
)
case("pad3d/cropping", in_every_mode, IMAGE, [-2, 3, 1, -4])
case(
    "pad3d/paddings_are_input",
    in_every_mode,
    IMAGE,
    given("int32", [1, 2, 3, 4], [0, -1, 5, 0]),
)
case("pad3d/several_turns", F.pad, IMAGE, [30, 25, 0, 0], "circular")
case("pad3d/from_nothing", F.pad, IMAGE, [0, 1, 2, 3], value=1, sizes={"h": (0, 3)})
case("pad3d/empty_batch", F.pad, IMAGE, [1, 1, 1, 1], "replicate", sizes={"n": (2, 0)})
case(
    "pad3d/too_short_to_reflect",
    F.pad,
    IMAGE,
    [0, 0, 3, 0],
    "reflect",
    bad_sizes={"h": 3},
    raises="pad3d.*reflect",
)


def test_matches_paddle(trial, references):
    trial.check(references)
