"""Running totals."""

from itertools import product
from math import inf, nan

from harness import C, Cases, f32, f64, i32, i64, paddle, tensor

case = Cases()

# Whether a scan is exclusive, and whether it is reversed.
DIRECTIONS = list(product((False, True), repeat=2))

case(
    "cumsum/every_direction",
    lambda x: [C.cumsum(x, 1, False, *flags) for flags in DIRECTIONS],
    f32("n", "k", 3),
)
case("cumsum/flattened", paddle.cumsum, i64("m", "k"), sizes={"m": (3, 0)})
case("cumsum/wraps", C.cumsum, tensor("uint8", 2, 90), -1, False, False, False)
case("cumsum/rank_0", paddle.cumsum, f64(), 0, modes=("static",))
case(
    "cumprod/every_direction",
    lambda x: [C.cumprod(x, 0, *flags) for flags in DIRECTIONS],
    f64("m", "k"),
)
case("cumprod/int32", paddle.cumprod, i32("n", 6).within(-3, 3), -1)
case(
    "logcumsumexp/large",
    lambda x: (paddle.logcumsumexp(x), C.logcumsumexp(x, 0, False, False, True)),
    f32("m", "k").within(-200, 200),
)
case(
    "logcumsumexp/exclusive",
    lambda x: C.logcumsumexp(x, -1, False, True, False).clip(min=-9),
    f64("m", "k").containing(-inf),
)


def running_extrema(x, **options):
    return [*paddle.cummax(x, **options), *paddle.cummin(x, **options)]


case("cummax+cummin/ties", running_extrema, i32("m", "k"), axis=0, dtype="int32")
case("cummax+cummin/nans", running_extrema, f32("m", "k").containing(nan, nan), axis=-1)


def test_matches_paddle(trial, references):
    trial.check(references)
