"""Ops whose data decides their size."""

from math import nan

from harness import Cases, F, f16, f32, f64, given, i32, i64, paddle, tensor, weight

case = Cases()

case("nonzero/matrix", paddle.nonzero, i32("m", "k").within(0, 1), sizes={"m": (5, 0)})
case("nonzero/none_or_all", paddle.nonzero, given("float32", [0, -0.0], [nan, 2]))
case(
    "nonzero+gather_nd/rows_that_pass",
    lambda x, kernel: F.softmax(x[x[:, 0] > 0] @ kernel),
    f32("a", 8),
    weight(8, 5),
    sizes={"a": (9, 30)},
)

case(
    "masked_select/same_shape", lambda x: paddle.masked_select(x, x > 0), f64("m", "k")
)
case(
    "masked_select/broadcast",
    paddle.masked_select,
    f16("a", 1, "k"),
    tensor("bool", 3, "b"),
    sizes={"a": (2, 1, 0), "k": (5, 1, 4), "b": (1, 6, 4)},
)
case(
    "masked_select/then_counted",
    lambda x: (lambda y: (y * y.mean(), paddle.shape(y)))(x.masked_select(x > 0)),
    f32("k").containing(1),
)
case(
    "masked_select/count_that_a_later_op_needs",
    lambda x: x.masked_select(x > 0).reshape([2, 2]),
    f32("k").within(1, 2),
    sizes={"k": (4, 4)},
    modes=("dynamic",),
    raises="masked_select|reshape",
    bad_sizes={"k": 3},
)

EVERYTHING = {"return_inverse": True, "return_counts": True}
case("unique/values", paddle.unique, f32("k").containing(1, 1, 0, 0))
case("unique/everything", paddle.unique, i64("m", "k"), return_index=True, **EVERYTHING)
case(
    "unique/slices",
    paddle.unique,
    i32(2, "k", 2).within(0, 1),
    axis=1,
    dtype="int32",
    **EVERYTHING,
)
case(
    "unique_consecutive/elements",
    paddle.unique_consecutive,
    given("float32", [[2, nan, nan], [1, 1, 2]], [[3, 3, 3], [3, 3, 3]]),
    **EVERYTHING,
)
case(
    "unique_consecutive/rows",
    paddle.unique_consecutive,
    i64("k", 2).within(0, 1),
    axis=0,
    return_counts=True,
)


def test_matches_paddle(trial, references):
    trial.check(references)
