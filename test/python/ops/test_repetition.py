"""Ops that repeat elements."""

from harness import Cases, bf16, f16, f32, given, i32, i64, paddle, tensor

case = Cases()
empty = {"n": (0, 2)}

case("tile/last_axes", paddle.tile, f32("n", 1, "k"), [3, 2])
case("tile/new_axes", paddle.tile, tensor("bool", "k"), [2, 1, 3])
case("tile/rank_0", paddle.tile, i32(), [19])
case("tile/empty", paddle.tile, f16("n", 3), [2, 2], sizes=empty)
case("tile/times_are_input", paddle.tile, i64("m", 3), given("int32", [2, 7], [1, 1]))
case(
    "tile+shape64/for_each_image",
    lambda x, y: x.tile([paddle.shape(y)[0], 1, 1]) + y,
    f32(1, 4, 5),
    f32("n", 4, 5),
)
case(
    "tile+expand/repeated_shape",
    lambda x: x.expand(paddle.shape(x).tile([2])),
    f32("k"),
)

repeat = paddle.repeat_interleave
case("repeat_interleave/last_axis", repeat, bf16("n", "k"), 3, -1)
case("repeat_interleave/flattened", repeat, i32("m", 3), 2)
case("repeat_interleave/heads", repeat, f32("n", 2, "m", 8), 4, 1)

case("expand_as/new_axes", paddle.expand_as, f32("m", 1), i64("n", "m", "k"))
case(
    "expand_as/may_be_1",
    paddle.expand_as,
    tensor("bool", "a", 3),
    f32(4, 3),
    sizes={"a": (1, 4)},
    bad_sizes={"a": 2},
    raises="expand_as",
)
case(
    "broadcast_tensors/three",
    paddle.broadcast_tensors,
    [f32("m", 1), f32("k"), f32(2, 1, 1)],
)
case(
    "broadcast_tensors/may_be_1",
    paddle.broadcast_tensors,
    [i64("a"), i64("b")],
    sizes={"a": (1, 4, 3), "b": (5, 1, 3)},
    bad_sizes={"a": 2},
    raises="broadcast_tensors",
)


case(
    "repeat_interleave_with_tensor_index/rows",
    paddle.repeat_interleave,
    f32("n", 4, "w"),
    given("int64", [1, 0, 3, 2], [2, 2, 1, 5]),
    1,
)
case(
    "repeat_interleave_with_tensor_index/flattened",
    paddle.repeat_interleave,
    i64(2, 3),
    i32(6).within(0, 3),
)


def test_matches_paddle(trial, references):
    trial.check(references)
