"""Diagonals and triangles of matrices."""

from math import inf, nan

from harness import Cases, f16, f32, f64, i32, paddle, tensor

case = Cases()
empty = {"n": (0, 2)}


def triangles(x):
    return [cut(x, d) for cut in (paddle.tril, paddle.triu) for d in (0, 2, -3, 99)]


case("tril+triu/batch", triangles, f32("n", "m", "k").containing(nan, inf))
case("tril+triu/booleans", triangles, tensor("bool", "m", "m"), modes=("dynamic",))
case("tril/empty", paddle.tril, f16("n", 3), sizes=empty)

case("diagonal/above", paddle.diagonal, f32("m", 3, "k"), 2, 0, -1)
case("diagonal/swapped_axes", paddle.diagonal, tensor("bool", "n", "h", "w"), -1, 2, 1)
case("diagonal/outside", paddle.diagonal, f64("m", "k"), 9)

case("trace/to_rank_0", paddle.trace, i32("m", "k"))
case(
    "trace/below",
    paddle.trace,
    f64("n", "h", "w").within(0, 1),
    -8,
    -2,
    -1,
    sizes={"h": (12, 7)},
)


case("diag_embed/main", paddle.diag_embed, f32("n", "k").containing(inf, nan))
case("diag_embed/above", paddle.diag_embed, i32("n", 4), offset=2, dim1=2, dim2=0)
case("diag_embed/below", paddle.diag_embed, f64("k"), offset=-1)


def test_matches_paddle(trial, references):
    trial.check(references)
