"""Sorting and searching.

Paddle leaves the order of equal elements open unless a sort is stable, so cases
with ties compare only values.
"""

from math import inf, nan

from harness import Cases, bf16, f16, f32, f64, given, i32, i64, paddle, tensor

case = Cases()

case("topk/few_of_many", paddle.topk, f64("n", "a"), 300, sizes={"a": (8400, 300)})
case("topk/least", paddle.topk, f32("m", "k", 3), 4, axis=1, largest=False)
case(
    "topk/ascending_input",
    lambda x: paddle.topk(paddle.cumsum(x, 0), 3),
    f32("k").within(1, 2),
    modes=("dynamic",),
)
case(
    "topk/computed_k",
    paddle.topk,
    f32("m", "k"),
    given("int64", [1], [7], [4]),
    modes=("dynamic",),
)
case(
    "topk/ties_and_non_finite",
    lambda x, y: (
        paddle.topk(x, 5)[0],
        paddle.topk(x, 18, largest=False)[0],
        paddle.topk(y, 6, axis=0)[0],
    ),
    f16(2, 19).containing(nan, nan, inf, -inf),
    i32(50, 2),
)
case("topk/rank_0", paddle.topk, f32(), 1, modes=("static",))
case(
    "topk/too_few",
    paddle.topk,
    i64("k").within(-(2**60), 2**60),
    5,
    modes=("dynamic",),
    raises="topk' op has fewer than 'k' elements",
    bad_sizes={"k": 4},
)


def sort_stably(x, **options):
    return [op(x, stable=True, **options) for op in (paddle.sort, paddle.argsort)]


case("argsort/ties", sort_stably, tensor("uint8", "m", 67).within(120, 135))
case(
    "argsort/descending_with_nans",
    sort_stably,
    f32("k", 3).containing(nan, nan, nan, inf, -inf),
    axis=0,
    descending=True,
)
case("argsort/bfloat16", sort_stably, bf16(300), modes=("static",))
case("argsort/short", paddle.argsort, f64(2, "k"), sizes={"k": (2, 1, 0)})

case("kthvalue/last_axis", paddle.kthvalue, f32("m", "k").containing(nan), 3)
case("kthvalue/keepdim", paddle.kthvalue, f64(5, "k"), 5, axis=0, keepdim=True)

case(
    "searchsorted/one_row",
    lambda row, x: [paddle.searchsorted(row, x, right=r) for r in (False, True)],
    given("float32", [-1, 0, 0, 1, inf]),
    f32("m", "k").containing(0, 1, nan, inf, -inf),
)
case(
    "searchsorted/a_row_for_each",
    paddle.searchsorted,
    given("int32", [[-4, 0, 3], [1, 1, 8]]),
    i64(2, "k"),
    out_int32=True,
)


case("median/rows", paddle.median, f32("n", "k"), 1, sizes={"k": (6, 7)})
case("median/all", paddle.median, f64("n", "k"), keepdim=True)
case("median/lower", paddle.median, f32(6, "k"), 0, mode="min")
case("median/nan", paddle.median, f32(5, "k").containing(nan, inf), 1, mode="min")
case("median/integers", paddle.median, i32("n", 6), -1)
case(
    "nanmedian/two_axes",
    paddle.nanmedian,
    f32(3, "n", 4).containing(nan, nan, nan),
    [0, 2],
)
case(
    "nanmedian/none_left",
    paddle.nanmedian,
    given("float32", [[nan, nan], [1, nan], [1, 2]]),
    1,
)


def test_matches_paddle(trial, references):
    trial.check(references)
