"""Elementwise ops of two operands, and broadcasting."""

from math import inf, nan

from harness import (
    C,
    Cases,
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

case = Cases(floor=0)

for op in ("add", "subtract", "multiply", "divide", "maximum", "minimum"):
    function = getattr(paddle, op)
    case(f"{op}/broadcast", function, f32("n", 1, 19), f32("m", 1).within(0.5, 1.5))
    case(
        f"{op}/non_finite",
        function,
        f32(35).containing(nan, inf, -inf, 0),
        f32(35).containing(nan, inf, -inf, 0),
    )
    case(f"{op}/float64", function, f64("n", "k"), f64("k").within(0.5, 1.5))

for op in ("add", "subtract", "multiply", "maximum", "minimum"):
    case(f"{op}/int32", getattr(paddle, op), i32("n", 19), i32(19))

case("add/same_shape", paddle.add, f32("n", "k"), f32("n", "k"))
case("add/same_operand", lambda x: x + x, f32("n", "k"))
case("add/rank_0", paddle.add, f32(), f32())
case("add/empty", paddle.add, f32("n", 3), f32(1, 3), sizes={"n": (0, 2)})
case("add/channel_bias", paddle.add, f32("n", 5, "h", "w"), weight(1, 5, 1, 1))
case("add/large", paddle.add, f32("n", 67, 515), f32(67, 1))
case("add/attention_mask", paddle.add, f32("n", 4, 3, 6, 6), f32(1, 4, 1, 6, 6))
case(
    "add/uint8_wraps",
    paddle.add,
    tensor("uint8", 37).within(0, 255),
    tensor("uint8", 37).within(0, 255),
)
case("add/bool", paddle.add, tensor("bool", 37), tensor("bool", 37))
case("add/float16", paddle.add, f16("n", 19), f16(19), via_float32=True)
case("add+cast/mixed_types", lambda x, y: x + y, f32("k"), f64("k"))
case("subtract/rank_0_left", paddle.subtract, f32(), f32("n", "k"))
case("subtract/outer", paddle.subtract, f32("n", 1, 17), f32("n", 17, 1))
case("multiply/bfloat16", paddle.multiply, bf16("n", 19), bf16(19))
case("multiply/bool", paddle.multiply, tensor("bool", 37), tensor("bool", 37))
case(
    "multiply/beyond_int32",
    paddle.multiply,
    i64("k").within(-(2**31), 2**31),
    i64("k").within(0, 2**30),
)
case(
    "divide/by_zero",
    paddle.divide,
    f32(19).within(-1, 1),
    f32(19).within(1, 2).containing(0.0, -0.0),
)
case("divide+cast/integers", paddle.divide, i32("k"), i32("k").within(1, 5))
case("maximum/bfloat16", paddle.maximum, bf16("k"), bf16("k"))

# Only at run time is it known which operand, if any, broadcasts.
case(
    "subtract/either_side_is_1",
    paddle.subtract,
    f32("a", 19),
    f32("b", 19),
    sizes={"a": (5, 1, 5, 1), "b": (5, 5, 1, 1)},
)
case(
    "multiply/innermost_is_1",
    paddle.multiply,
    f32(3, "a"),
    f32(3, "b"),
    sizes={"a": (1, 19, 19), "b": (19, 1, 19)},
)
case(
    "add/dynamic_against_static",
    paddle.add,
    f32("a", "b"),
    f32(4, 9),
    sizes={"a": (4, 1, 4), "b": (1, 9, 9)},
)
case(
    "add/1_against_empty",
    paddle.add,
    f32("a", 3),
    f32("b", 3),
    sizes={"a": (1, 0), "b": (0, 1)},
)
case(
    "add/mismatch",
    paddle.add,
    f32("a"),
    f32("b"),
    sizes={"a": (4, 6), "b": (4, 6)},
    bad_sizes={"b": 3},
    raises="add",
)

case("elementwise_pow/broadcast", paddle.pow, f32("n", 19).within(0.1, 3), f32(19))
case(
    "elementwise_pow/negative_base",
    paddle.pow,
    given("float64", [-2, -2, -2, 0, 0, nan]),
    given("float64", [2, 3, 0.5, 0, -1, 0]),
)
case(
    "elementwise_pow/int64",
    paddle.pow,
    given("int64", [2, -1, -1, 1, -3, 0, 0, 7, -2]),
    given("int64", [-1, -3, 100, -2, 31, 64, 0, 0, 5]),
)

case(
    "fmax+fmin/non_finite",
    lambda x, y: [x.fmax(y), x.fmin(y)],
    f32("n", 19).containing(nan, inf),
    f32(19).containing(nan, -inf),
)
case(
    "atan2/float32",
    C.atan2,
    f32(35).containing(0, nan, inf),
    f32(35).containing(0, -inf),
)
case("atan2/int32", C.atan2, i32("k"), i32("k"), tolerance=1e-6)
case("copysign/float32", C.copysign, f32("n", 19), f32(19).containing(-0.0, 0))
case("copysign/int16", C.copysign, tensor("int16", 37), tensor("int16", 37))
case("trunc_divide/float32", C.trunc_divide, f32("n", 19).within(-9, 9), f32(19))
case("trunc_divide/int32", C.trunc_divide, i32("n", 4), given("int32", [-3, -1, 2, 4]))


def divide_and_remainder(x, y):
    return paddle.floor_divide(x, y), paddle.remainder(x, y)


for name, x, y in (
    ("int32", i32("n", 19), given("int32", [*range(-9, 0), *range(1, 11)])),
    ("int64", i64("k").within(-(2**60), 2**60), i64("k").within(-(2**35), -1)),
    ("float32", f32("n", 19).within(-9, 9), f32(19)),
    (
        "non_finite",
        given("float32", [1, 1, -1, 0, inf, nan, 4]),
        given("float32", [0.1, 0, inf, 0, 2, 2, -2]),
    ),
):
    case(f"floor_divide+remainder/{name}", divide_and_remainder, x, y)

case(
    "floor_divide+remainder/of_shape",
    lambda x: divide_and_remainder(paddle.shape(x) - 9, paddle.full([], 4, "int64")),
    f32("h", "w"),
    modes=("dynamic",),
)

case(
    "heaviside/broadcast",
    paddle.heaviside,
    f32("m", 19).containing(0, -0.0, nan, inf),
    f32(19),
)
case(
    "heaviside/int32",
    paddle.heaviside,
    i32("n", 19).within(-1, 1),
    i32(),
    sizes={"n": (3, 0)},
)
case("heaviside/rank_0", paddle.heaviside, given("float64", 0, 2), f64())

case(
    "lerp/broadcast",
    paddle.lerp,
    f32("n", 1, 19),
    f32("m", 1),
    f32(19),
    sizes={"n": (3, 0)},
)
case("lerp/rank_0", paddle.lerp, f64(), f64(), 0.3)
case(
    "lerp/non_finite",
    paddle.lerp,
    f32(19).containing(inf, nan),
    f32(19).containing(-inf, inf),
    0.3,
)
case("lerp/float16", paddle.lerp, f16("k"), f16("k"), f16("k"), via_float32=True)

case("add_n/three", paddle.add_n, [f32("n", "k")] * 3, sizes={"n": (3, 0)})
case("add_n/one", paddle.add_n, [i64("k")])
case("add_n/rank_0", paddle.add_n, [f64(), f64()])
case(
    "add_n/does_not_broadcast",
    paddle.add_n,
    [f32("a"), f32("b")],
    sizes={"a": (4, 6), "b": (4, 6)},
    bad_sizes={"b": 1},
    raises="add_n.*same shape",
)


def test_matches_paddle(trial, references):
    trial.check(references)
