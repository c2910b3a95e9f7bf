"""Reductions."""

from math import inf, nan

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

# A single sum of mixed signs can cancel, and leave no scale to measure against.
POSITIVE = (0.5, 2)

for op in ("sum", "max", "mean"):
    function = getattr(paddle, op)
    case(f"{op}/everything", function, f32("n", 3, "k").within(*POSITIVE))
    case(f"{op}/last_axis", function, f32("m", "k"), axis=-1)
    case(f"{op}/first_axis", function, f32("m", "k"), axis=0)
    case(
        f"{op}/separate_axes", function, f32("n", 5, "h", 3), axis=[-2, 0], keepdim=True
    )
    case(f"{op}/rank_0", function, f32())
    case(f"{op}/non_finite", function, f32(9, 19).containing(nan, inf, -inf), axis=1)
    case(f"{op}/float64", function, f64("m", "k"), axis=1)
    case(f"{op}/int32", function, i32("m", "k").within(-99, 20), axis=1)

case(
    "sum/everything_keepdim", paddle.sum, f32("n", "k").within(*POSITIVE), keepdim=True
)
case("sum/extent_1", paddle.sum, f32("m", 1), axis=1)
case("sum/empty_axis", paddle.sum, f32(3, "k"), axis=1, sizes={"k": (0, 5)})
case("sum/empty_result", paddle.sum, f32("n", 3), axis=1, sizes={"n": (0, 5)})
case("sum/large", paddle.sum, f32("n", 50021).within(*POSITIVE))
case("sum/bool", paddle.sum, tensor("bool", "m", "k"), axis=1)
case("sum/int32_widens", paddle.sum, i32("k").within(2**30, 2**31 - 1))
case("sum/casts_first", paddle.sum, f32("m", "k"), axis=1, dtype="int32")
case("sum/to_float64", paddle.sum, f32("m", "k"), axis=1, dtype="float64")
# Too many terms for a half-precision accumulator.
case("sum/float16", paddle.sum, f16("n", 4099).within(*POSITIVE), axis=1)
case("sum/bfloat16", paddle.sum, bf16("n", 1031).within(*POSITIVE), axis=1)

case("max/all_negative", paddle.max, f32("m", "k").within(-9, -5), axis=1)
case("max/all_minus_infinity", paddle.max, given("float32", [-inf, -inf, -inf]))
case("max/beyond_int32", paddle.max, i64("k").within(-(2**50), -(2**40)))

case("mean/spatial", paddle.mean, f32("n", 19, "h", "w"), axis=[2, 3], keepdim=True)
case("mean/empty_axis", paddle.mean, f32(3, "k"), axis=1, sizes={"k": (0, 5)})
case(
    "mean/float16", paddle.mean, f16("n", 4099).within(20, 40), axis=1, via_float32=True
)
case("mean/empty_result", paddle.mean, f32("n", 3), axis=1, sizes={"n": (0, 5)})

case("min/last_axis", paddle.min, f32("m", "k").within(5, 9), axis=-1)
case("min/non_finite", paddle.min, f32(9, 19).containing(nan, inf, -inf), axis=0)
case("min/everything", paddle.min, i64("m", "k").within(2**40, 2**50), keepdim=True)

RARELY_TRUE = tensor("bool", "m", 3, "k").within(0, 0).containing(1, 1)
case("any/separate_axes", paddle.any, RARELY_TRUE, axis=[0, -2], keepdim=True)
case("any/everything", paddle.any, given("bool", [[0, 0]], [[0, 1]], [[1, 1]]))
case(
    "any/float32",
    paddle.any,
    given("float32", [1, -1], [0, -0.0], [0, nan]),
)
case("any/rank_0", paddle.any, given("bool", True, False))
case("any/empty_axis", paddle.any, tensor("bool", 9, "k"), axis=1, sizes={"k": (0, 2)})

for op in ("mean_all", "squared_l2_norm"):
    function = getattr(C, op)
    case(
        f"{op}/float32", function, f32("n", "k").within(*POSITIVE), sizes={"n": (3, 0)}
    )
    case(f"{op}/rank_0", function, f64())
    case(f"{op}/float16", function, f16("n", 4099).within(*POSITIVE), via_float32=True)


def p_norm(x, *orders, axis=-1, keepdim=False, asvector=False):
    return [C.p_norm(x, float(p), axis, 1e-12, keepdim, asvector) for p in orders]


case(
    "p_norm/every_order",
    p_norm,
    f32("m", "k").containing(0),
    0,
    1,
    2,
    3,
    0.5,
    -2,
    inf,
    -inf,
)
case("p_norm/first_axis", p_norm, f64("m", "k"), 2, inf, axis=0, keepdim=True)
case("p_norm/as_vector", p_norm, f32("m", "k"), 3, axis=1, keepdim=True, asvector=True)
case("p_norm/rank_0", p_norm, f32().within(-2, -1), 2, asvector=True)
case("p_norm/empty_axis", p_norm, f32(3, "k"), 0, 2, inf, sizes={"k": (0, 5)})
case("p_norm/float16", p_norm, f16("n", 19).within(200, 400), 2, via_float32=True)


def arg_extrema(x, **options):
    return paddle.argmax(x, **options), paddle.argmin(x, **options)


case("argmax+argmin/long_rows", arg_extrema, f32("n", 3, 1031), axis=-1, dtype="int32")
case(
    "argmax+argmin/ties", arg_extrema, i64("m", "k").within(0, 3), axis=0, keepdim=True
)
case("argmax+argmin/flattened", arg_extrema, tensor("uint8", "m", "k"), keepdim=True)
case("argmax+argmin/rank_0", arg_extrema, f64(), modes=("static",))
case(
    "argmax+argmin/non_finite",
    arg_extrema,
    given("float32", [[1, nan, 3, 3], [nan] * 4, [nan, -inf, nan, -inf], [inf] * 4]),
    axis=1,
)
case(
    "argmax/empty_axis",
    paddle.argmax,
    tensor("int16", 3, "k"),
    axis=1,
    modes=("dynamic",),
    raises="argmax' op has no element to choose",
    bad_sizes={"k": 0},
)


def reduce_image(x, kernel):
    y = F.conv2d(x, kernel)
    return [
        *(paddle.argmax(y, axis) for axis in (None, 1, 2)),
        paddle.argmin(y, 3, keepdim=True),
        *(paddle.amax(y, axes) for axes in ([1], [2, 3], [0, 3], [1, 2])),
        paddle.mean(y, [-1, -2]),
    ]


case(
    "argmax+amax+mean/after_convolution",
    reduce_image,
    f32("n", 3, "h", "w"),
    weight(9, 3, 3, 3),
    modes=("dynamic",),
)

RARELY_FALSE = tensor("bool", "m", 3, "k").within(1, 1).containing(0, 0)
case("all/separate_axes", paddle.all, RARELY_FALSE, axis=[0, -2], keepdim=True)
case("all/float32", paddle.all, given("float32", [1, nan], [1, -0.0]))
case(
    "prod/last_axis",
    paddle.prod,
    f32("m", "k").within(*POSITIVE),
    1,
    sizes={"k": (19, 0)},
)
case("prod/everything", paddle.prod, i32("n", 4).within(1, 3), keepdim=True)
case(
    "prod+frobenius_norm+logsumexp/reduce_all",
    lambda x: [
        op(x, [1], False, True) for op in (C.prod, C.frobenius_norm, C.logsumexp)
    ],
    f64("n", 4),
)
case(
    "amax+amin/non_finite",
    lambda x: (paddle.amax(x, 1), paddle.amin(x, 0, keepdim=True)),
    f32(9, 19).containing(nan, inf, -inf),
)
case(
    "logsumexp/large_and_non_finite",
    paddle.logsumexp,
    f32(9, "k").within(-200, 200).containing(nan, inf, -inf),
    axis=1,
)
case(
    "frobenius_norm/two_axes", paddle.linalg.norm, f32("n", 3, "k"), "fro", [0, 2], True
)


def test_matches_paddle(trial, references):
    trial.check(references)
