"""Writes at given indices."""

from math import nan

from harness import C, Cases, F, bf16, f16, f32, f64, given, i32, i64, paddle, tensor

case = Cases()

case(
    "scatter/rows",
    lambda *operands: [paddle.scatter(*operands, overwrite=o) for o in (True, False)],
    f32(5, "k"),
    i64("a").within(-5, 4),
    f32("a", "k"),
    sizes={"a": (8, 2)},
)
case("scatter/one_row", paddle.scatter, i32("m", 3), i32().within(0, 4), i32(3))
case(
    "index_add/middle_axis",
    paddle.index_add,
    f64("n", 5, "k"),
    i32(7).within(-5, 4),
    1,
    f64("n", 7, "k"),
)
case(
    "scatter_nd_add/slices",
    paddle.scatter_nd_add,
    f32(5, 4, "k"),
    i64("a", 3, 2).within(-4, 3),
    f32("a", 3, "k"),
    sizes={"a": (6, 1)},
)
case(
    "scatter_nd_add/one_element",
    paddle.scatter_nd_add,
    i64("m", "k"),
    i32(2).within(0, 4),
    i64(),
)


def put_every_way(x, indices, values):
    return [
        C.put_along_axis(x, indices, values, 1, reduction, include_self)
        for reduction in ("assign", "add", "mul", "multiply", "mean", "amax", "amin")
        for include_self in (True, False)
    ]


case(
    "put_along_axis/every_reduction",
    put_every_way,
    f32("m", 6).containing(nan),
    i64("m", 5).within(-6, 5),
    f32("m", 5),
    modes=("dynamic",),
)
case(
    "put_along_axis/integers",
    put_every_way,
    i32(4, 6),
    i32(3, 9).within(0, 5),
    i32(3, 9),
    modes=("static",),
)
case(
    "put_along_axis/scalar",
    paddle.put_along_axis,
    f32(4, 3),
    i64(1, 3).within(0, 3),
    7.0,
    0,
)


def index_put(x, value, *indices, accumulate=False):
    return paddle.index_put(x, indices, value, accumulate)


case(
    "index_put/broadcast_indices",
    index_put,
    f32(5, 4, "k"),
    f32("k"),
    i64("n", 1).within(-4, 3),
    i64(3).within(-4, 3),
    accumulate=True,
)
case("index_put/mask", index_put, bf16("m", "k"), bf16(1), tensor("bool", "m", "k"))
case(
    "index_put/mask_of_rows",
    index_put,
    tensor("bool", 3, "k"),
    tensor("bool", "k"),
    given("bool", [1, 0, 1], [0, 0, 0]),
)
case(
    "index_put/mask_and_indices",
    index_put,
    tensor("int8", 3, 4),
    tensor("int8", 2),
    given("bool", [1, 0, 1]),
    given("int64", [3, -2]),
)
case("masked_fill/number", paddle.masked_fill, f32("m", "k"), tensor("bool", "k"), -9.0)
case(
    "masked_fill/tensor",
    paddle.masked_fill,
    f16("m", "k"),
    tensor("bool", "m", "k"),
    f16(),
)


def unpool(x, pool, unpool, sizes):
    pooled, indices = pool(x, 2, return_mask=True)
    return unpool(pooled, indices, 2, output_size=sizes)


case("unpool/images", unpool, f32("n", 3, 6, 9), F.max_pool2d, F.max_unpool2d, [6, 9])
case(
    "unpool3d/volumes",
    unpool,
    f32("n", 2, 4, 4, 6),
    F.max_pool3d,
    F.max_unpool3d,
    [4, 4, 6],
)


def test_matches_paddle(trial, references):
    trial.check(references)
