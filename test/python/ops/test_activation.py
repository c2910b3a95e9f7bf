"""Activations and softmax."""

from math import inf, nan

from harness import C, Cases, F, bf16, f16, f32, f64, given, weight

case = Cases(floor=0)
# Where Paddle adds a small number to 1, its result has no more digits than that.
# test_functions.py has a better reference for those.
CANCELS = 0.01

for op in ("relu", "gelu", "sigmoid", "hardswish", "hardsigmoid"):
    function = getattr(F, op)
    floor = CANCELS if op == "gelu" else 0
    case(f"{op}/float32", function, f32("n", 3, "k").within(-5, 5), floor=floor)
    case(f"{op}/float64", function, f64("k").within(-5, 5))
    case(f"{op}/non_finite", function, f32(35).containing(nan, inf, -inf, 0))

case("relu/rank_0", F.relu, given("float32", 1.5, -1.5))
case("relu/empty", F.relu, f32("n", 4), sizes={"n": (0, 3)})
case("gelu/approximate", F.gelu, f32("n", "k").within(-3, 1), approximate=True)
case("gelu/float16", F.gelu, f16("k"), via_float32=True)
case("sigmoid/rank_0", F.sigmoid, f32())
case("sigmoid/empty", F.sigmoid, f32("n", 4), sizes={"n": (0, 3)})
case("sigmoid/saturated", F.sigmoid, f32(35).within(-200, 200))
case("sigmoid/tail", F.sigmoid, f32(35).within(-20, -15))
case("hardswish/bfloat16", F.hardswish, bf16("k").within(-5, 5), via_float32=True)
case(
    "hardsigmoid/slope_offset",
    F.hardsigmoid,
    f32("k").within(-5, 5),
    slope=0.2,
    offset=0.4,
)

case("softmax/last_axis", F.softmax, f32("n", "k"))
case("softmax/first_axis", F.softmax, f32("n", "k"), axis=0)
case("softmax/negative_axis", F.softmax, f32("n", 5, "k"), axis=-2)
case("softmax/long_rows", F.softmax, f32("n", 6, 1031))
case("softmax/large_values", F.softmax, f32("n", 19).within(990, 1000))
case("softmax/very_negative", F.softmax, f32("n", 19).within(-1000, -990))
case("softmax/masked", F.softmax, f32("n", 19).containing(-inf, -inf, -inf))
case(
    "softmax/non_finite",
    F.softmax,
    given("float32", [[nan, 0], [inf, 0], [-inf, -inf], [1, 2]]),
)
case("softmax/rank_0", C.softmax, f32(), -1)
case("softmax/empty", F.softmax, f32("n", 4), sizes={"n": (0, 3)})
case("softmax/float64", F.softmax, f64("n", "k"))
case("softmax/float16", F.softmax, f16("n", "k"), via_float32=True)

for op in ("gelu", "hardswish", "hardsigmoid"):
    case(f"{op}/rank_0", getattr(F, op), given("float32", 1.5, -1.5))
    case(f"{op}/empty", getattr(F, op), f32("n", 4), sizes={"n": (0, 3)})

for op in ("relu6", "leaky_relu", "elu", "softsign", "silu", "swish"):
    function = getattr(F, op)
    case(f"{op}/float32", function, f32("n", 19).within(-8, 8), sizes={"n": (3, 0)})
    case(f"{op}/non_finite", function, f32(35).containing(nan, inf, -inf, 0))
    case(f"{op}/rank_0", function, given("float64", 1.5, -1.5))

case("leaky_relu/steep", F.leaky_relu, f32("k"), 2.5)
case("elu/negative_alpha", F.elu, f32("k"), -0.7)
case("elu/bfloat16", F.elu, bf16("k"), via_float32=True)
case("silu/float16", F.silu, f16("k").within(-15, 3), via_float32=True)

WIDE = f32("n", 19).within(-8, 8).containing(nan, 0, 1, -1)
case("thresholded_relu/default", F.thresholded_relu, WIDE)
case("thresholded_relu/value", F.thresholded_relu, f64("k"), -0.25, 3.0)
case("celu/alpha", F.celu, WIDE, 0.3)
case("selu/scale_alpha", F.selu, WIDE, 1.5, 0.7)
case(
    "softplus/default",
    F.softplus,
    f32("k").within(-30, 30).containing(inf, -inf),
    floor=CANCELS,
)
case("softplus/beta_threshold", F.softplus, WIDE, 0.5, 1.0)
case("softplus/negative_beta", F.softplus, f64("k").within(-3, 3), -2.0, 1.5)
case("mish/default", F.mish, WIDE)
case("mish/threshold", C.mish, f32("k").within(-2, 2), 0.25)
case("logsigmoid/saturated", F.log_sigmoid, f32("k").within(-200, 200), floor=CANCELS)
case("hardtanh/bounds", F.hardtanh, WIDE, -2.5, 1.5)
case("hardshrink/threshold", F.hardshrink, WIDE, 1.0)
case("softshrink/threshold", F.softshrink, WIDE, 1.0)


def default_activations(x):
    names = "celu selu mish log_sigmoid hardtanh hardshrink softshrink tanhshrink"
    return [getattr(F, name)(x) for name in names.split()]


MANY = "celu+selu+mish+logsigmoid+hardtanh+hardshrink+softshrink+tanh_shrink"
for x in (f32("k"), f64("k")):
    case(f"{MANY}/{x.dtype}", default_activations, x.within(-3, 3), modes=("dynamic",))
case(f"{MANY}/half", default_activations, f16(9), via_float32=True, modes=("static",))


def with_each_attribute(x):
    """An op that assumed a default instead of reading it would differ here."""
    return [
        *(F.hardsigmoid(x, slope, 0.5) for slope in (0.2, 0.1666667, -0.5)),
        *(F.softplus(x, 2, threshold) for threshold in (-1, 0.5, 20)),
        *(F.dropout(x, p, training=False, mode="downscale_in_infer") for p in (0, 1)),
    ]


case(
    "hardsigmoid+softplus+dropout/attributes", with_each_attribute, WIDE, floor=CANCELS
)

case("prelu/all", F.prelu, WIDE, weight(1))
case("prelu/rank_0", F.prelu, given("float64", 1.5, -1.5), weight(dtype="float64"))
case("prelu/channels_first", F.prelu, f32("n", 5, "h", 5), weight(5))
case("prelu/channels_last", F.prelu, f32("n", "k", 19), f32(19), data_format="NLC")
case("prelu/element", C.prelu, f32("n", 3, 3, 3), weight(1, 3, 3, 3), "NCHW", "element")
case("rrelu/inference", F.rrelu, WIDE, 0.1, 0.4, training=False)
case("maxout/channels_first", F.maxout, f32("n", 6, "h", "w"), 3)
case("maxout/channels_last", F.maxout, f64("n", 3, "w", 10), 2, -1)


def after_convolution(x, filters):
    """Each activation can become a post-op of oneDNN's."""
    return [
        F.swish(F.conv2d(x, filters)),
        F.leaky_relu(F.conv2d(x, filters, padding=1), 0.1),
    ]


case(
    "conv2d+swish+leaky_relu/non_finite",
    after_convolution,
    f32(1, 1, 7, 7).containing(nan, inf, -inf),
    weight(19, 1, 1, 1),
)
case(
    "conv2d+leaky_relu/flat_keeps_nan",
    lambda x, filters: F.leaky_relu(F.conv2d(x, filters), 0.0),
    f32(1, 1, 7, 7).containing(nan),
    weight(19, 1, 1, 1),
)

case("swiglu/two_operands", C.swiglu, f32("n", "k"), f32("n", "k"))
case("swiglu/halves", C.swiglu, f32("n", "m", 38), None, sizes={"n": (2, 3, 0)})
case("swiglu/float16", C.swiglu, f16("n", 38), None, via_float32=True)

case("log_softmax/last_axis", F.log_softmax, f32("n", "k"), sizes={"n": (3, 0)})
case("log_softmax/first_axis", F.log_softmax, f64("m", "k"), axis=0)
case("log_softmax/large_values", F.log_softmax, f32("n", 19).within(950, 1000))
case("log_softmax/nan", F.log_softmax, f32(5, 19).containing(nan))
case("log_softmax/rank_0", C.log_softmax, f32(), -1)
case("log_softmax/float16", F.log_softmax, f16("n", "k"), via_float32=True)


def test_matches_paddle(trial, references):
    trial.check(references)
