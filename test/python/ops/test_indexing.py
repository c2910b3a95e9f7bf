"""Ops that read at given indices."""

from math import inf, nan

from harness import C, Cases, F, f32, f64, given, i32, i64, paddle, tensor, weight

case = Cases()
empty = {"n": (0, 2)}

case("gather/rows", paddle.gather, f32("m", "k"), i64("w").within(-5, 4))
case(
    "gather/last_axis",
    paddle.gather,
    tensor("uint8", "n", 7),
    i32("k", 1).within(0, 6),
    1,
)
case("gather/to_rank_0", paddle.gather, f64("k"), i64().within(0, 6))
case(
    "gather+shape64+reshape/reordered_shape",
    lambda x: x.reshape(paddle.gather(paddle.shape(x), paddle.assign([1, 0]))),
    f32("m", "k"),
)

gather_nd = paddle.gather_nd
case("gather_nd/rows", gather_nd, f32(3, "k", 4), i64("n", "m", 2).within(-3, 2))
case("gather_nd/to_rank_0", gather_nd, tensor("bool", "m", "k"), i32(2).within(0, 4))
case("gather_nd/no_axis", gather_nd, f64(2, "k"), i64("n", 0))
case("gather_nd/empty", gather_nd, f32(4, 3), i64("n", 1).within(0, 3), sizes=empty)
case(
    "gather_nd+broadcast_tensors/python_indexing",
    lambda x, i, j: [x[i], x[:, i], x[:, i, :, j], x[..., [0, 2]], x[:, None, -1]],
    f32(4, 5, "h", "w"),
    i64("m", 1).within(-4, 3),
    i64("k").within(0, 8),
)

case(
    "take_along_axis/middle_axis",
    C.take_along_axis,
    f32("n", 7, "k"),
    i64("n", "m", "k").within(-7, 6),
    1,
)
case(
    "take_along_axis/smaller_index",
    C.take_along_axis,
    i64("m", "k"),
    i32(3, "w").within(0, 6),
    1,
)

select = paddle.index_select
case("index_select/last_axis", select, f32("n", 3, "k"), i64("m").within(-7, 6), -1)
case("index_select/rows", select, i64("m", "k"), i32(4).within(0, 4))
case("index_select/no_index", select, f32("n", 3), i64("n").within(0, 1), sizes=empty)
case(
    "index_select/from_nothing",
    select,
    f32("a", 3),
    given("int64", [0]),
    sizes={"a": (1, 2)},
    bad_sizes={"a": 0},
    raises="index_select.*out of range",
)

sample = paddle.index_sample
case("index_sample/rows", sample, f32("n", "k"), i64("n", "m").within(0, 6))
case("index_sample/int32", sample, i32("m", 4), i32("m", 1).within(0, 3))
case("index_sample/empty", sample, f32("n", 4), i64("n", 2).within(0, 3), sizes=empty)
case(
    "index_sample/other_row_count",
    sample,
    f32("n", 4),
    i64("b", 2).within(0, 3),
    sizes={"b": (2, 3)},
    bad_sizes={"b": 1},
    raises="index_sample.*each row",
)

case("embedding/sentences", F.embedding, i64("n", "m").within(0, 9), weight(10, 35))
case(
    "embedding/padding",
    F.embedding,
    i32("k", 1).within(0, 2),
    f32(3, "w").containing(nan, inf),
    -1,
)
case(
    "embedding/padding_outside",
    C.embedding,
    i64("k").within(0, 3),
    weight(3, 4),
    3,
    True,
)
case("embedding/rank_0", F.embedding, i64().within(0, 4), f64(5, "k"))
case(
    "embedding/empty", F.embedding, i64(3, "n").within(0, 4), weight(5, 4), sizes=empty
)

case("one_hot/matrix", F.one_hot, i64("n", "m").within(0, 18), 19)
case("one_hot/rank_0", F.one_hot, i32().within(0, 2), 3)
case("one_hot/empty", F.one_hot, i64("n").within(0, 2), 3, sizes=empty)
case(
    "one_hot/classes_are_input",
    C.one_hot,
    i64("k").within(0, 2),
    given("int32", [3], [20]),
)


def test_matches_paddle(trial, references):
    trial.check(references)
