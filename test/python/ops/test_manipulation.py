"""Ops that move elements without changing them."""

from harness import (
    C,
    Cases,
    F,
    bf16,
    f16,
    f32,
    f64,
    given,
    i32,
    i64,
    paddle,
    tensor,
    weight,
)

case = Cases()

case("reshape/inferred", paddle.reshape, f32("n", 6, "k"), [-1, 3])
case("reshape/kept", paddle.reshape, f32("n", 6, "h", "w"), [0, 2, 3, -1])
case("reshape/to_rank_0", paddle.reshape, f32(1, 1), [])
case("reshape/from_rank_0", paddle.reshape, i64(), [1, -1])
case("reshape/empty", paddle.reshape, f32("n", 6), [-1, 2, 3], sizes={"n": (0, 2)})
case(
    "reshape/shape_is_input",
    paddle.reshape,
    f32(4, 6),
    given("int64", [3, 8], [-1, 2], [0, 6]),
)
case(
    "reshape+shape64/like_another",
    lambda x, y: x.reshape(paddle.shape(y)),
    f32("m", "k"),
    f32("k", "m"),
)
case(
    "reshape/indivisible",
    paddle.reshape,
    f32("k"),
    [-1, 4],
    sizes={"k": (8, 12)},
    bad_sizes={"k": 9},
    raises="reshape",
)
case(
    "reshape/wrong_count",
    paddle.reshape,
    f32("k"),
    [2, 4],
    sizes={"k": (8,)},
    bad_sizes={"k": 4},
    raises="reshape",
)


def flatten_kept(x, scores):
    """Each filter has a count of its own, which the compiler cannot relate."""
    kept, other = x[scores > 0], scores[scores > 0]
    count = paddle.shape(kept)[0]
    return (
        kept.reshape([count, -1]),
        kept.reshape([count, 2, -1]),
        kept.reshape([paddle.shape(other)[0], -1]),
    )


case(
    "reshape/no_rows_left",
    flatten_kept,
    f32(3, 4, 6),
    given("float32", [1, 0, 1], [0, 0, 0]),
    modes=("static",),
)
case("reshape/no_rows", paddle.reshape, f32("n", 4, "k"), [0, -1], sizes={"n": (0, 2)})
case("flatten/everything", paddle.flatten, f32("n", 3, "k"))
case("flatten/spatial", paddle.flatten, f32("n", 3, "h", "w"), 2)
case("flatten/negative_axes", paddle.flatten, i32("n", 3, "h", 2), -3, -2)
case("flatten/one_axis", paddle.flatten, f32("n", "k"), 1, 1)
case("flatten/rank_0", paddle.flatten, f32())
case("flatten/empty", paddle.flatten, f32(2, "n", 3), 1, sizes={"n": (0, 2)})

case("transpose/matrix", paddle.transpose, f32("m", "k"), [1, 0])
case("transpose/to_nhwc", paddle.transpose, f32("n", 19, "h", "w"), [0, 2, 3, 1])
case("transpose/rank_5", paddle.transpose, f64("n", 4, 3, "h", 2), [2, 0, 3, 1, 4])
case("transpose/negative_axes", paddle.transpose, f16("n", 3, "k"), [-1, 0, -2])
case("transpose/identity", paddle.transpose, f32("n", "k"), [0, 1])
case(
    "transpose/unit_extents",
    paddle.transpose,
    tensor("bool", 1, "k", 1, 3),
    [2, 3, 0, 1],
)
case(
    "transpose/large", paddle.transpose, f32("m", 259), [1, 0], sizes={"m": (131, 256)}
)
case("transpose/empty", paddle.transpose, f32("n", 3), [1, 0], sizes={"n": (0, 2)})
case(
    "transpose/twice",
    lambda x: x.transpose([1, 2, 0]).transpose([1, 2, 0]),
    f32(4, 4, 4),
)
case(
    "transpose+reshape/channel_shuffle",
    lambda x: x.reshape([0, 2, 3, -1]).transpose([0, 2, 1, 3]).reshape([0, 6, -1]),
    f32("n", 6, "k"),
)

case("concat/channels", paddle.concat, [f32("n", c, "h", "w") for c in (3, 8, 1)], 1)
case("concat/dynamic_axis", paddle.concat, [f32("m", 3), f32("k", 3)], 0)
case("concat/negative_axis", paddle.concat, [i64("n", "k"), i64("n", 2)], -1)
case("concat/one_operand", paddle.concat, [f32("n", 3)])
case("concat/same_operand", lambda x: paddle.concat([x, x, x], 1), bf16("n", "k"))
case("concat/weight", paddle.concat, [weight(2, 5), f32("n", 5)])
case(
    "concat/empty_operand", paddle.concat, [f32("n", 3), f32(2, 3)], sizes={"n": (0, 4)}
)
case(
    "concat/mismatch",
    paddle.concat,
    [f32("n", 3), f32("b", 4)],
    1,
    sizes={"b": (2, 3)},
    bad_sizes={"b": 1},
    raises="concat",
)

case("expand/unit_extents", paddle.expand, f32(1, "k", 1), [3, -1, 5])
case("expand/new_axes", paddle.expand, i32("k"), [2, 3, -1])
case("expand/rank_0", paddle.expand, tensor("bool"), [3, 19])
case("expand/to_empty", paddle.expand, f32(1, 3), [0, 3])
case(
    "expand/shape_is_input",
    paddle.expand,
    f32(1, 3),
    given("int32", [4, 3], [1, 3], [2, -1]),
)
case(
    "expand+shape64/like_another",
    lambda x, y: x.expand(paddle.shape(y)),
    f32(1, "k"),
    f32("m", "k"),
)
case(
    "expand/may_be_1",
    paddle.expand,
    f32("a", 3),
    [4, 3],
    sizes={"a": (1, 4)},
    bad_sizes={"a": 2},
    raises="expand",
)

case("squeeze/listed", paddle.squeeze, f32("n", 1, 3, 1), [-1, 1, 2])
case("squeeze/to_rank_0", paddle.squeeze, i64(1, 1))
case("squeeze/rank_0", paddle.squeeze, f32(), 0)
case("squeeze/empty", paddle.squeeze, f32("n", 1, 3), 1, sizes={"n": (0, 2)})

case("unsqueeze/several", paddle.unsqueeze, f32("n", "k"), [0, -1, 2])
case("unsqueeze/rank_0", paddle.unsqueeze, i32(), 0)
case("unsqueeze/empty", paddle.unsqueeze, f32(3, "n"), 0, sizes={"n": (0, 2)})

case("slice/box", paddle.slice, f32("n", "h", "w"), [1, 2], [1, -5], [-2, 100])
case("slice/last_row", lambda x: x[-1], f32("m", "k"))
case("slice/to_rank_0", lambda x: x[1, -2], i64("m", "k"))
case("slice/to_empty", lambda x: x[:, 3:], f32(2, "a"), sizes={"a": (2, 5, 0)})
case(
    "slice/bounds_are_inputs",
    lambda x, starts, ends: C.slice(x, [1], starts, ends, [-1], []),
    f32("n", "k"),
    given("int64", [2], [-3], [5]),
    given("int64", [6], [100], [4]),
)
case(
    "slice/missing_row", lambda x: x[2], f32("m", 3), bad_sizes={"m": 2}, raises="slice"
)

shift = F.temporal_shift
clips = {"t": (6, 3)}
case("temporal_shift/nchw", shift, f32("t", "k", "h", "w"), 3, 0.3, sizes=clips)
case(
    "temporal_shift/nhwc",
    shift,
    f64("t", 2, "w", "k"),
    3,
    data_format="NHWC",
    sizes=clips,
)
case("temporal_shift/one_frame", shift, f32("n", 10, 1, 1), 1, 0.35)
case("temporal_shift/empty", shift, f32("t", 4, 2, 2), 2, sizes={"t": (0, 2)})
case(
    "temporal_shift+conv2d/between_convolutions",
    lambda x, u, v: F.conv2d(shift(F.conv2d(x, u), 3), v),
    f32("t", 3, "h", "w"),
    weight(16, 3, 3, 3),
    weight(8, 16, 1, 1),
    sizes=clips,
)
case(
    "temporal_shift/partial_clip",
    shift,
    f32("t", 4, 2, 2),
    3,
    sizes=clips,
    bad_sizes={"t": 4},
    raises="temporal_shift.*whole clips",
)


def test_matches_paddle(trial, references):
    trial.check(references)
