"""Ops that make a tensor from attributes or from another tensor's shape."""

from math import inf, nan

from harness import Cases, f32, i64, paddle

case = Cases()

case("full/matrix", paddle.full, [3, 19], 0.1)
case("full/rank_0", paddle.full, [], -2.5)
case("full/empty", paddle.full, [2, 0], 1.0)
case("full/non_finite", lambda: [paddle.full([3], v) for v in (inf, -inf, nan)])
case("full/beyond_int32", paddle.full, [2], -(2**40) - 1, "int64")
case("full/bool", lambda: [paddle.full([9], v, "bool") for v in (True, False)])
case(
    "full/floats",
    lambda: [paddle.full([5], 0.1, t) for t in ("float64", "float16", "bfloat16")],
)
case(
    "full/integers",
    lambda: [paddle.full([5], 100, t) for t in ("int8", "uint8", "int16", "int32")],
)
case("full+add/operand", lambda x: x + paddle.full([3], 1.5), f32("n", 3))

case("shape64/mixed_extents", paddle.shape, f32("n", 3, "h", "w"))
case("shape64/rank_0", paddle.shape, f32())
case("shape64/empty", paddle.shape, i64("n", 3), sizes={"n": (0, 2)})
case(
    "shape64+concat/computed",
    lambda x: paddle.shape(paddle.concat([x, x])),
    f32("n", "k"),
)
case("shape64+scale/negated", lambda x: paddle.shape(x) * -1, f32("n", "k"))


def test_matches_paddle(trial, references):
    trial.check(references)
