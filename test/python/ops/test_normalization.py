"""Normalisations."""

from harness import C, Cases, F, bf16, f16, f32, f64, weight

case = Cases()


def statistics(channels, dtype="float32"):
    """Mean, variance, scale and bias."""
    any_sign = weight(channels, dtype=dtype)
    return any_sign, any_sign.within(0.5, 1.5), any_sign.within(-2, 2), any_sign


def batch_norm(
    x,
    mean,
    variance,
    scale=None,
    bias=None,
    *,
    layout="NCHW",
    fixed=False,
    trainable=False,
):
    # Paddle updates these in place, which must not reach the saved weights.
    mean, variance = C.assign(mean), C.assign(variance)
    results = C.batch_norm(
        x, mean, variance, scale, bias, True, 0.8, 1e-5, layout, fixed, trainable
    )
    # With running statistics, Paddle leaves the saved ones unwritten.
    return results[:5] if trainable and not fixed else results[:3]


IMAGE = f32("n", 5, "h", "w")

case("batch_norm/nchw", F.batch_norm, IMAGE, *statistics(5))
case(
    "batch_norm/nhwc",
    F.batch_norm,
    f32("n", "h", "w", 19),
    *statistics(19),
    data_format="NHWC",
)
case("batch_norm/rank_2", F.batch_norm, f32("n", 19), *statistics(19))
case("batch_norm/rank_3", F.batch_norm, f32("n", 5, "k"), *statistics(5))
case("batch_norm/rank_5", F.batch_norm, f32("n", 3, 2, "h", "w"), *statistics(3))
case("batch_norm/epsilon", F.batch_norm, IMAGE, *statistics(5), epsilon=0.5)
case("batch_norm/float64", F.batch_norm, f64("n", 5, "k"), *statistics(5, "float64"))
case(
    "batch_norm/float16",
    F.batch_norm,
    f16("n", 5, "k"),
    *statistics(5),
    via_float32=True,
)
case(
    "batch_norm/bfloat16",
    F.batch_norm,
    bf16("n", 5, "k"),
    *statistics(5),
    via_float32=True,
)
case("batch_norm/no_scale_or_bias", batch_norm, IMAGE, *statistics(5)[:2])
case(
    "batch_norm/statistics_are_inputs",
    batch_norm,
    IMAGE,
    f32(5),
    f32(5).within(0.5, 1.5),
    f32(5),
    f32(5),
)

# An export always sets `is_test`, so two other flags choose the statistics.
case("batch_norm/running_statistics", batch_norm, IMAGE, *statistics(5))
case("batch_norm/batch_statistics", batch_norm, IMAGE, *statistics(5), trainable=True)
case(
    "batch_norm/global_beats_trainable",
    batch_norm,
    IMAGE,
    *statistics(5),
    fixed=True,
    trainable=True,
)
case("batch_norm/empty", batch_norm, IMAGE, *statistics(5), sizes={"n": (0, 2)})

MEAN, VARIANCE, SCALE, BIAS = statistics(5)
case(
    "batch_norm/far_from_zero",
    batch_norm,
    IMAGE.within(998, 1002),
    MEAN.within(999, 1001),
    VARIANCE,
    SCALE,
    BIAS,
    tolerance=1e-3,
)

for name, x, layout, scale, bias in (
    ("rank_2", f32("m", 5), "NCHW", SCALE, BIAS),
    ("rank_3_without_scale", f32("n", "k", 5), "NHWC", None, BIAS),
    ("rank_4_without_bias", f32("n", "h", "w", 5), "NHWC", SCALE, None),
    ("rank_5_without_either", f32("n", 5, 2, "h", "w"), "NCHW", None, None),
    ("rank_5_channels_last", f32("n", 2, "h", "w", 5), "NHWC", SCALE, BIAS),
    ("float16", f16("n", 5, 1031).within(30, 50), "NCHW", SCALE, BIAS),
    ("bfloat16", bf16("n", 1031, 5).within(30, 50), "NHWC", SCALE, BIAS),
):
    case(
        f"batch_norm/batch_statistics_{name}",
        batch_norm,
        x,
        MEAN,
        VARIANCE,
        scale,
        bias,
        layout=layout,
        trainable=True,
        via_float32=x.dtype != "float32",
    )


def with_statistics(out):
    """Python hides a norm's further results."""
    return out.get_defining_op().results()


def layer_norm(x, scale, bias, axis, epsilon=1e-5):
    return with_statistics(C.layer_norm(x, scale, bias, epsilon, axis))


def group_norm(x, scale, bias, groups, layout="NCHW", epsilon=1e-5):
    return with_statistics(C.group_norm(x, scale, bias, epsilon, groups, layout))


def instance_norm(x, scale, bias, epsilon=1e-5):
    return with_statistics(C.instance_norm(x, scale, bias, epsilon))


SOMETIMES_EMPTY = {"n": (2, 3, 0)}

case(
    "layer_norm/last_axis",
    layer_norm,
    f32("n", "m", 19),
    weight(19),
    weight(19),
    2,
    sizes=SOMETIMES_EMPTY,
)
case(
    "layer_norm/two_axes",
    layer_norm,
    f32("n", 3, 7).within(0, 0.1),
    weight(21),
    None,
    1,
    1e-3,
)
case("layer_norm/dynamic_axes", layer_norm, f64("n", "h", "w"), None, None, 1)
case("layer_norm/bias_is_input", layer_norm, f32("m", "k"), None, f32("k"), 1)
case(
    "layer_norm/float16",
    layer_norm,
    f16("n", 1031).within(200, 400),
    weight(1031),
    None,
    1,
    via_float32=True,
)

case(
    "group_norm/nchw",
    group_norm,
    f32("n", 6, "h", "w"),
    weight(6),
    weight(6),
    2,
    sizes=SOMETIMES_EMPTY,
)
case(
    "group_norm/nhwc",
    group_norm,
    f32("n", "h", "w", 6),
    weight(6),
    None,
    3,
    "NHWC",
    0.5,
)
case("group_norm/rank_2", group_norm, f64("n", 12), None, None, 3)
case(
    "group_norm/rank_5", group_norm, f32("n", 2, 3, "h", 4), None, weight(4), 1, "NHWC"
)
case(
    "group_norm/dynamic_channels",
    group_norm,
    f32("n", "c", "k"),
    None,
    None,
    2,
    sizes={"c": (6, 2)},
    bad_sizes={"c": 5},
    raises="divide|cannot reshape",
)
case(
    "group_norm/bfloat16",
    group_norm,
    bf16("n", 6, "k"),
    weight(6),
    weight(6),
    2,
    via_float32=True,
)

case("instance_norm/nchw", instance_norm, IMAGE, weight(5), weight(5))
case("instance_norm/rank_3", instance_norm, f64("n", "c", "k"), None, None, 0.5)
case("instance_norm/rank_2", instance_norm, f32("n", 5), weight(5), weight(5))
case("instance_norm/empty", F.instance_norm, IMAGE, sizes={"n": (0, 2)})
case(
    "instance_norm/float16",
    instance_norm,
    f16("n", 5, "k"),
    weight(5),
    weight(5),
    via_float32=True,
)


def test_matches_paddle(trial, references):
    trial.check(references)
