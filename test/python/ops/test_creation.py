"""Ops that make a tensor from attributes or from another tensor's shape."""

from math import inf, nan

import numpy as np

from harness import C, Cases, f16, f32, given, i64, paddle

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

case(
    "full_with_tensor/shape_is_input",
    paddle.full,
    given("int64", [2, 3], [0, 4], [1, 19]),
    1.5,
)
case("full_with_tensor/value_is_input", paddle.full, [2, 3], f32(1), "int32")
case("full_with_tensor/rank_0", paddle.full, [], f32(1), "float64")
case(
    "full_with_tensor+shape64/like_another",
    lambda x: paddle.full(paddle.shape(x), 7, "int64"),
    f32("n", "k"),
)

case("full_like/same_type", paddle.full_like, f16("n", "k"), 0.1)
case(
    "full_like/other_types",
    lambda x: [paddle.full_like(x, -2.7, t) for t in ("int64", "float64")],
    f32("k"),
)
case("full_like/rank_0", paddle.ones_like, i64())
case("full_like/empty", paddle.ones_like, f32("n", 3), sizes={"n": (0, 2)})


def full_batch(x, shape, dtype, *axes):
    dtype = getattr(paddle, dtype)
    return C.full_batch_size_like(x, shape, dtype, 2.5, *axes, paddle.CPUPlace())


case("full_batch_size_like/batch", full_batch, f32("n", 4), [-1, 3], "float32", 0, 0)
case(
    "full_batch_size_like/other_axes",
    full_batch,
    i64("n", "k"),
    [2, 3, 4],
    "int32",
    1,
    2,
)
case(
    "full_batch_size_like/empty",
    full_batch,
    f32("n"),
    [5],
    "float64",
    0,
    0,
    sizes={"n": (0, 2)},
)

case(
    "assign_value/types",
    lambda: [
        paddle.assign(np.array([[3, 0], [-1.1, 2]]).astype(t))
        for t in ("float32", "float64", "int32", "int64", "bool")
    ],
)
case("assign_value/rank_0", lambda: paddle.assign(np.array(2**40 + 1)))
case("assign_value/empty", lambda: paddle.assign(np.zeros([0, 2], "float32")))
case(
    "assign_value+reshape/shape",
    lambda x: x.reshape(paddle.assign([3, -1])),
    f32("n", 6),
)

case("numel/mixed_extents", paddle.numel, f32("n", 3, "k"))
case("numel/rank_0", paddle.numel, f32())
case("numel/empty", paddle.numel, i64("n", 3), sizes={"n": (0, 2)})


case(
    "empty+empty_like/shapes",
    lambda x: [
        paddle.shape(C.empty_like(x, x.dtype, paddle.CPUPlace())),
        paddle.full_like(paddle.empty(paddle.shape(x) + 1, "int32"), 3),
    ],
    f32("n", "k"),
)
case(
    "linspace/types",
    lambda: [paddle.linspace(-1.5, 7.9, 6, t) for t in ("float64", "int32", "int64")],
)
case(
    "linspace/computed", paddle.linspace, f32(1), f32(1), given("int32", [19], [1], [2])
)
case(
    "logspace/types",
    lambda: [
        paddle.logspace(-1, 3, 6, 2.5, t) for t in ("float32", "float64", "int32")
    ],
)


case("shape/int32", C.shape, f32("n", 3, "w"))
case("is_empty/rows", paddle.is_empty, f32("n", 3), sizes={"n": (2, 0)})


def test_matches_paddle(trial, references):
    trial.check(references)
