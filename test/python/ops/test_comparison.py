"""Comparisons, logic and selection."""

from math import inf, nan

from harness import C, Cases, bf16, f16, f32, f64, given, i64, tensor

case = Cases()

COMPARISONS = (
    "equal",
    "not_equal",
    "less_than",
    "less_equal",
    "greater_than",
    "greater_equal",
)


def compare(x, y):
    return [getattr(C, op)(x, y) for op in COMPARISONS]


def logic(x, y):
    return (
        C.logical_and(x, y),
        C.logical_or(x, y),
        C.logical_xor(x, y),
        C.logical_not(x),
    )


for name, x, y in (
    ("broadcast", i64("n", 1, 19).within(-2, 2), i64("m", 1).within(-2, 2)),
    (
        "non_finite",
        given("float32", [[nan], [inf], [-0.0], [1]]),
        given("float32", [nan, inf, -inf, 0, 1]),
    ),
    (
        "unsigned",
        tensor("uint8", 37).within(126, 129),
        tensor("uint8").within(126, 129),
    ),
    ("bool", tensor("bool", 37), tensor("bool", 37)),
    ("bfloat16", bf16(19), bf16(19)),
    ("rank_0", f64(), f64()),
):
    case(f"{'+'.join(COMPARISONS)}/{name}", compare, x, y)

LOGIC = "logical_and+logical_or+logical_xor+logical_not"
case(
    f"{LOGIC}/bool",
    logic,
    tensor("bool", "n", 37),
    tensor("bool", 37),
    sizes={"n": (3, 0)},
)
case(
    f"{LOGIC}/float32",
    logic,
    given("float32", [[0], [nan], [0.5]]),
    given("float32", [-0.0, -2]),
)

for name, x in (
    ("float32", f32("n", 19).containing(nan, inf, -inf)),
    ("float16", f16(19).containing(nan, inf, -inf)),
    ("int64", i64(19)),
):
    case(
        f"isnan+isinf+isfinite/{name}",
        lambda x: [x.isnan(), x.isinf(), x.isfinite()],
        x,
    )

case(
    "isclose/float32",
    lambda x, y: [C.isclose(x, y, 0.1, 0.01, equal_nan) for equal_nan in (False, True)],
    given("float32", [1, 1, 0, 0, nan, nan, inf, inf]),
    given("float32", [1.11, 0.9, 0.005, 0.02, nan, 1, inf, 1]),
)
case(
    "allclose/int32",
    lambda x: [C.allclose(x, x + 1, 0.0, atol, False) for atol in (0.5, 1.5)],
    tensor("int32", "n", "k"),
)

case(
    "where/float32",
    C.where,
    tensor("bool", "n", "k"),
    f32("n", "k"),
    f32("n", "k"),
    sizes={"n": (3, 0)},
)
case("where/rank_0", C.where, given("bool", True, False), i64(), i64())
case("where/float16", C.where, tensor("bool", 19), f16(19), f16(19), via_float32=True)
case(
    "where+greater_than/leaves_out_nan",
    lambda x, y: C.where(x > y, x, y),
    f32(35).containing(nan, inf, -inf),
    f32(35),
)


def test_matches_paddle(trial, references):
    trial.check(references)
