"""Elementwise arithmetic and conversions of one operand."""

from math import inf, nan

from harness import C, Cases, F, bf16, f16, f32, f64, given, i32, i64, paddle, tensor

case = Cases(floor=0)

for op, low in (
    ("exp", -4),
    ("erf", -4),
    ("tanh", -4),
    ("sqrt", 0),
    ("abs", -4),
    ("log", 0),
    ("log1p", -1),
    ("reciprocal", 1),
    ("square", -4),
):
    function = getattr(paddle, op)
    case(f"{op}/float32", function, f32("n", "k").within(low, 4))
    case(f"{op}/float64", function, f64("k").within(low, 4))
    # Paddle's square root of infinity is NaN.
    greatest = 1e30 if op == "sqrt" else inf
    case(f"{op}/non_finite", function, f32(35).containing(nan, greatest, -inf, 0))

case("exp/rank_0", paddle.exp, f32())
case("exp/empty", paddle.exp, f32(3, "n"), sizes={"n": (0, 2)})
case("exp/overflow", paddle.exp, f32(19).containing(100, -200))
case("exp/float16", paddle.exp, f16("k"))
case("erf/near_zero", paddle.erf, f32(19).within(-1e-5, 1e-5))
case("tanh/near_zero", paddle.tanh, f32(19).within(-1e-5, 1e-5))
case("tanh/bfloat16", paddle.tanh, bf16("k"), via_float32=True)


def apply_each(x, ops):
    return [getattr(paddle, op)(x) for op in ops.split("+")]


LOGARITHMS = "log+log1p+log2+log10"
CIRCULAR = "sin+cos+tan+atan+asinh"
ROUNDINGS = "floor+ceil+trunc+round+sign"
SPECIAL = (nan, inf, -inf, 0)
for ops, name, x in (
    ("log2+log10+rsqrt+acosh+sinh+cosh+expm1", "float32", f32("n", 19).within(1, 9)),
    ("log2+log10+rsqrt+acosh+sinh+cosh+expm1", "float64", f64(19).within(1, 9)),
    (f"{LOGARITHMS}+exp+expm1", "int32", i32("k").within(0, 9)),
    (f"{LOGARITHMS}+exp+expm1", "float16", f16(19).within(0.5, 3)),
    (f"{CIRCULAR}+asin+acos+atanh", "float32", f32("k").within(-1, 1)),
    (f"{CIRCULAR}+asin+acos+atanh", "float64", f64(19).within(-1, 1)),
    (f"{CIRCULAR}+acosh", "large", f32(19).within(1e3, 1e6)),
    ("sin+tan+asin+sinh+asinh+atanh+expm1", "near_zero", f32(19).within(-1e-6, 1e-6)),
    (
        f"{CIRCULAR}+asin+atanh+sinh+cosh+log2+expm1",
        "non_finite",
        f32(19).containing(*SPECIAL),
    ),
    (ROUNDINGS, "float32", f32(35).within(-3, 3).containing(0.5, 1.5, -2.5, *SPECIAL)),
    (ROUNDINGS, "float64", f64("k").within(-(2**40), 2**40)),
    (ROUNDINGS, "int64", i64(19).within(-(2**50), 2**50)),
    ("floor+ceil+sign", "uint8", tensor("uint8", 19).within(0, 255).containing(0)),
):
    case(f"{ops}/{name}", apply_each, x, ops)

case("rint/float32", C.rint, f32(19).within(-9, 9).containing(2.5, -0.5))
case(
    "round/decimals",
    lambda x: [paddle.round(x, 2), paddle.round(x, -1)],
    f64("k").within(-99, 99).containing(25),
)
case(
    "pow/float32",
    lambda x: [C.pow(x, y) for y in (0, 1, 2, 3, 0.5, -1.5)],
    f32("k").containing(0, nan),
)
case("pow/int32", lambda x: [C.pow(x, y) for y in (0, 2.5, 7)], i32("k"))
case(
    "logit/float32",
    lambda x: [paddle.logit(x), paddle.logit(x, 0.1)],
    f32(19).within(-0.2, 1.2).containing(0, 1, nan),
)
case("stanh/float64", paddle.stanh, f64("k"), 0.5, 2.0)

case("scale/bias_after", paddle.scale, f32("n", "k"), 1.5, -0.25)
case("scale/bias_before", paddle.scale, f32("n", "k"), 1.5, -0.25, False)
case("scale/identity", paddle.scale, f32("k"), 1.0, 0.0)
case("scale/zero_keeps_nan", paddle.scale, f32(19).containing(nan, inf), 0.0, 1.0)
case("scale/tensor_factor", paddle.scale, f32("k"), f32(1), 0.5)
case("scale/rank_0", paddle.scale, f32(), 3.0, 10.0)
case("scale/empty", paddle.scale, f32("n", 4), 3.0, 10.0, sizes={"n": (0, 3)})
case("scale/float64", paddle.scale, f64("k"), 0.1, 0.3)
case("scale/float16", paddle.scale, f16("k"), 1.5, 0.25)
case("scale/truncated_factors", paddle.scale, i32("k"), 2.5, -1.7)
case("scale/beyond_float32", paddle.scale, i64("k").within(2**40, 2**41), 3.0, 1.0)

for source, target in (
    ("float32", "float64"),
    ("float32", "float16"),
    ("float32", "bfloat16"),
    ("float32", "int32"),
    ("float64", "float16"),
    ("float16", "bfloat16"),
    ("bfloat16", "float32"),
    ("int8", "int64"),
    ("int64", "float32"),
    ("bool", "float32"),
    ("bool", "int32"),
):
    case(
        f"cast/{source}_to_{target}",
        paddle.cast,
        tensor(source, "k"),
        target,
        tolerance=0,
    )

case(
    "cast/unsigned",
    lambda x: [x.cast("int32"), x.cast("float32")],
    tensor("uint8", 19).within(100, 255),
)
case("cast/int_to_bool", paddle.cast, given("int32", [0, 1, 2, -1, 256]), "bool")
case(
    "cast/wraps", lambda x: [x.cast("int8"), x.cast("uint8")], i64(19).within(-999, 999)
)
case(
    "cast/float_to_bool",
    paddle.cast,
    given("float32", [0, -0.0, 0.1, nan, -inf]),
    "bool",
)
case(
    "cast/round_trip_rounds",
    lambda x: x.cast("float16").cast("float32"),
    f32("k"),
    tolerance=0,
)

case("abs/int32", paddle.abs, i32("k"))
case("log/near_one", paddle.log, f32(19).within(0.9999, 1.0001))
case("log1p/near_zero", paddle.log1p, f32(19).within(-1e-6, 1e-6))
case("square/int64", paddle.square, i64("k").within(-(2**30), 2**30))
case(
    "square+reciprocal/rank_0_and_empty",
    lambda x, y: [x.square(), x.reciprocal(), y.square(), y.reciprocal()],
    f32(),
    f32("n", 3).within(1, 2),
    sizes={"n": (0, 2)},
)

case("assign/is_output", paddle.assign, f32("n", "k"))
case("assign/rank_0", paddle.assign, f32())
case("assign/empty", paddle.assign, f32("n", 4), sizes={"n": (0, 3)})
case(
    "assign+reshape/of_shape",
    lambda x, y: C.reshape(x, paddle.assign(paddle.shape(y))),
    f32("k", "n"),
    f32("n", "k"),
    modes=("dynamic",),
)

case("clip/both_bounds", paddle.clip, f32("n", 19), -0.5, 1, sizes={"n": (3, 0)})
case("clip/non_finite", paddle.clip, f32(35).containing(nan, inf, -inf), -0.5, 1)
case("clip/one_bound", paddle.clip, i64("k").within(-(2**50), 2**50), 0)
case("clip/truncated_bounds", C.clip, i32("k"), -1.5, 2.5)
case("clip/tensor_bounds", paddle.clip, f64(), f64(1).within(-1, 0), f64().within(0, 1))
case("clip/float16", paddle.clip, f16("k"), -0.3, 0.7, via_float32=True)

for mode in ("upscale_in_train", "downscale_in_infer"):
    case(
        f"dropout/{mode}",
        F.dropout,
        f32("n", "k"),
        0.3,
        training=False,
        mode=mode,
        sizes={"n": (2, 0)},
    )
case("dropout/rank_0", F.dropout, f64(), 0.3, training=False)
case(
    "dropout/float16",
    F.dropout,
    f16(3, "k"),
    0.3,
    training=False,
    mode="downscale_in_infer",
)


case("share_data/detach", lambda x: x.detach() * x, f32("n", 3))
case("memcpy_d2h/to_host", lambda x: C.memcpy_d2h(x, 0) + 1, f32("n", 3))


def test_matches_paddle(trial, references):
    trial.check(references)
