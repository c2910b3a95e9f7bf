"""Inverses, distances and norms of matrices."""

from math import inf

from harness import C, Cases, f32, f64, given, paddle, weight

case = Cases()

case("inverse/batch", paddle.inverse, f64("n", "k", "k"), tolerance=1e-9)
case("inverse/needs_pivots", paddle.inverse, given("float32", [[0, 2], [3, 1e-9]]))
for p in 2.0, 1.0, 0.0, 3.5, inf, -inf:
    case(f"dist/p_{p}", paddle.dist, f32("n", 1, "k"), f32(3, "k"), p)
case("norm/rows", lambda x: C.norm(x, 1, 1e-3, False)[0], f32("n", "k", 3))
for dim in 0, 1:
    case(
        f"spectral_norm/dim_{dim}",
        C.spectral_norm,
        f32(3, 4, 2),
        weight(3 + dim),
        weight(8 - 2 * dim),
        dim,
        2,
        1e-12,
    )


def test_matches_paddle(trial, references):
    trial.check(references)
