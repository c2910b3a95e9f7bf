"""Loss functions."""

from math import inf, nan

from harness import C, Cases, F, bf16, f16, f32, f64, given, i64

case = Cases()

SOMETIMES_EMPTY = {"n": (3, 0)}
LOGITS = f32("n", "k").within(-4, 4)
PROBABILITIES = f32("n", "k").within(0.01, 0.99)

case(
    "bce_loss/float32", C.bce_loss, PROBABILITIES, PROBABILITIES, sizes=SOMETIMES_EMPTY
)
case(
    "bce_loss/certain",
    C.bce_loss,
    given("float32", [0, 1, 0, 1]),
    given("float32", [0, 0, 1, 1]),
)
case("bce_loss/rank_0", C.bce_loss, f64().within(0, 1), f64().within(0, 1))
case(
    "bce_loss/float16",
    C.bce_loss,
    f16("k").within(0, 1),
    f16("k").within(0, 1),
    via_float32=True,
)

COLUMN = f32("m", 1).within(0, 1)
case("log_loss/float32", C.log_loss, COLUMN, COLUMN, 1e-4, sizes={"m": (19, 3, 0)})
case("log_loss/epsilon", C.log_loss, COLUMN.containing(0, 1), COLUMN, 0.25)


def huber_loss(x, label, delta):
    """With the residual, which Python hides."""
    return C.huber_loss(x, label, delta).get_defining_op().results()


case("huber_loss/float32", huber_loss, LOGITS, LOGITS, 1.5, sizes=SOMETIMES_EMPTY)
case(
    "huber_loss/non_finite",
    huber_loss,
    f32(19).containing(nan, inf, -inf),
    f32(19),
    1.0,
)
case("huber_loss/rank_0", huber_loss, f64(), f64(), 0.5)
case(
    "huber_loss/does_not_broadcast",
    huber_loss,
    f32("a"),
    f32("b"),
    1.0,
    sizes={"a": (4, 6), "b": (4, 6)},
    bad_sizes={"b": 1},
    raises="huber_loss.*same shape",
)

for reduction in ("none", "sum", "mean", "batchmean"):
    case(
        f"kldiv_loss/{reduction}",
        C.kldiv_loss,
        LOGITS.within(-5, -2),
        PROBABILITIES.containing(0, -1),
        reduction,
        False,
    )
case(
    "kldiv_loss/log_target",
    C.kldiv_loss,
    LOGITS,
    LOGITS,
    "none",
    True,
    sizes=SOMETIMES_EMPTY,
)
case("kldiv_loss/rank_0", C.kldiv_loss, f64(), f64().within(0.5, 1), "batchmean", False)
case(
    "kldiv_loss/non_finite",
    C.kldiv_loss,
    given("float32", [nan, -inf, 1, 1, 1]),
    given("float32", [0, 0, nan, inf, 2]),
    "none",
    False,
)

for name, x, label, weights, normalize in (
    ("large_logits", LOGITS.containing(120, -120), PROBABILITIES, None, False),
    ("pos_weight", LOGITS, PROBABILITIES.containing(-3), LOGITS.within(1, 3), False),
    ("normalize", LOGITS, PROBABILITIES.containing(-3, -3, -3.5), None, True),
    ("all_ignored", f32(19), f32(19).within(-3, -3), None, True),
    ("rank_0", f64(), f64().within(0, 1), None, False),
    ("empty", f32(0, 3), f32(0, 3), None, False),
):
    case(
        f"sigmoid_cross_entropy_with_logits/{name}",
        C.sigmoid_cross_entropy_with_logits,
        x,
        label,
        weights,
        normalize,
        -3,
    )
case(
    "sigmoid_cross_entropy_with_logits/bfloat16",
    C.sigmoid_cross_entropy_with_logits,
    bf16("k"),
    bf16("k").within(0, 1),
    None,
    False,
    -100,
    via_float32=True,
)


def cross_entropy(x, label, **options):
    return F.softmax_with_cross_entropy(x, label, return_softmax=True, **options)


case(
    "cross_entropy_with_softmax/classes",
    cross_entropy,
    f32("n", "m", 5),
    i64("n", "m", 1).within(0, 4),
    ignore_index=2,
)
case(
    "cross_entropy_with_softmax/confident",
    cross_entropy,
    f32("n", 5, "m").within(-200, 200),
    i64("n", 1, "m").within(0, 4),
    axis=1,
)
case(
    "cross_entropy_with_softmax/soft_labels",
    cross_entropy,
    f64("n", "k"),
    f64("n", "k").within(0, 1),
    soft_label=True,
)
case(
    "cross_entropy_with_softmax/probabilities",
    F.cross_entropy,
    f32("n", 5).within(0.1, 1),
    i64("n").within(0, 4),
    use_softmax=False,
)


def test_matches_paddle(trial, references):
    trial.check(references)
