"""Reductions."""

from math import inf, nan

from harness import Cases, bf16, f16, f32, f64, given, i32, i64, paddle, tensor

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
case(
    "max/empty_axis", paddle.max, f32(3, "k"), axis=1, bad_sizes={"k": 0}, raises="max"
)

case("mean/spatial", paddle.mean, f32("n", 19, "h", "w"), axis=[2, 3], keepdim=True)
case("mean/empty_axis", paddle.mean, f32(3, "k"), axis=1, sizes={"k": (0, 5)})
case(
    "mean/float16", paddle.mean, f16("n", 4099).within(20, 40), axis=1, via_float32=True
)


def test_matches_paddle(trial, references):
    trial.check(references)
