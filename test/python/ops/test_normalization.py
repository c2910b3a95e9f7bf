"""Normalisations."""

from harness import C, Cases, F, bf16, f16, f32, f64, weight

case = Cases()


def statistics(channels, dtype="float32"):
    """Mean, variance, scale and bias."""
    any_sign = weight(channels, dtype=dtype)
    return any_sign, any_sign.within(0.5, 1.5), any_sign.within(-2, 2), any_sign


def batch_norm(
    x, mean, variance, scale=None, bias=None, *, fixed=False, trainable=False
):
    results = C.batch_norm(
        x, mean, variance, scale, bias, True, 0.8, 1e-5, "NCHW", fixed, trainable
    )
    # With running statistics, Paddle leaves the saved ones unwritten.
    return results[:5] if trainable and not fixed else results[0]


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


def test_matches_paddle(trial, references):
    trial.check(references)
