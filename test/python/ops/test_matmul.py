"""Matrix products."""

from math import inf, nan

from harness import C, Cases, F, bf16, f16, f32, f64, i32, i64, paddle, weight

case = Cases()
matmul = paddle.matmul

case("matmul/matrices", matmul, f32("m", "k"), f32("k", "w"))
case("matmul/weight", matmul, f32("m", 19), weight(19, 35))
for depth in 27, 65, 975:
    case(f"matmul/odd_depth_{depth}", matmul, f32(13, depth), weight(depth, 48))
case("matmul/weight_on_the_left", matmul, weight(7, 19), f32(19, "m"))
case("matmul/transposed_weight", matmul, f32("m", 19), weight(35, 19), transpose_y=True)
case("matmul/transpose_x", matmul, f32("k", "m"), f32("k", 17), transpose_x=True)
case("matmul/transpose_both", matmul, f32("n", "k", "m"), f32("n", 6, "k"), True, True)
case("matmul/with_itself", lambda x: matmul(x, x, transpose_y=True), f32("m", "k"))
case("matmul/large", matmul, f32("m", 301), weight(301, 131), sizes={"m": (97, 1)})

case("matmul/dot", matmul, f32("k").within(0.5, 2), f32("k").within(0.5, 2))
case("matmul/matrix_vector", matmul, f32("m", "k"), f32("k"))
case("matmul/vector_matrix", matmul, f32("k"), f32("k", "m"))
case("matmul/vector_batch", matmul, f32(19), f32("n", "m", 19), transpose_y=True)
case("matmul/batch_vector", matmul, f32("n", 19, "m"), f32(19), transpose_x=True)
case("matmul/outer", matmul, f32("m", 1), f32(1, "k"))

case("matmul/batch", matmul, f32("n", 3, "m", 8), f32("n", 3, 8, "k"))
case("matmul/batch_weight", matmul, f32("n", "m", 19), weight(19, 9))
case("matmul/matrix_batch", matmul, f32(5, 19), f32("n", 19, "m"))
case("matmul/batches_broadcast", matmul, f32("n", 1, 5, 7), f32(4, 7, 3))
case("matmul/static_1_against_dynamic", matmul, f32(1, 5, 7), f32("n", 7, 3))
case(
    "matmul/either_batch_is_1",
    matmul,
    f32("a", 5, 7),
    f32("b", 7, 3),
    sizes={"a": (4, 1, 4), "b": (4, 4, 1)},
)

case("matmul/empty_rows", matmul, f32("m", 4), weight(4, 3), sizes={"m": (0, 2)})
case("matmul/empty_contraction", matmul, f32(3, "k"), f32("k", 4), sizes={"k": (0, 2)})
case("matmul/non_finite", matmul, f32(9, 5).containing(nan, inf), f32(5, 19))
case(
    "matmul/mismatch",
    matmul,
    f32(3, "k"),
    weight(19, 4),
    sizes={"k": (19,)},
    bad_sizes={"k": 18},
    raises="matmul",
)

case("matmul/float64", matmul, f64("m", "k"), f64("k", 9))
case(
    "matmul/float16",
    matmul,
    f16("m", 67),
    weight(67, 9, dtype="float16"),
    via_float32=True,
)
case("matmul/bfloat16", matmul, bf16("m", 67), bf16(67, 9), via_float32=True)
case("matmul/int32", matmul, i32("m", "k"), i32("k", 9))
# Paddle multiplies integers as floats, so it is exact only below 2^24.
case("matmul/int64", matmul, i64("m", 5).within(0, 1000), i64(5, 9).within(-999, 0))

case("bmm/batch", paddle.bmm, f32("n", "m", "k"), f32("n", "k", 9))
case("bmm/empty", paddle.bmm, f64("n", 2, 3), f64("n", 3, 4), sizes={"n": (0, 2)})
case(
    "bmm/does_not_broadcast",
    paddle.bmm,
    f32("n", 2, 3),
    f32("b", 3, 4),
    sizes={"b": (2, 3)},
    bad_sizes={"b": 1},
    raises="bmm.*batch sizes",
)

addmm = paddle.addmm
case("addmm/bias", addmm, weight(9), f32("m", 19), weight(19, 9))
case(
    "addmm/factors",
    addmm,
    f64("a", "w"),
    f64("m", "k"),
    f64("k", "w"),
    0.5,
    -2.0,
    sizes={"a": (5, 1)},
)
case("addmm/beta_0", addmm, f32(3, 4).containing(nan), f32(3, "k"), f32("k", 4), 0.0)
case("addmm/alpha_0", addmm, f32(4), f32("m", 5).containing(nan), f32(5, 4), 2.0, 0.0)
case(
    "addmm/empty_contraction",
    addmm,
    f32(3, 4),
    f32(3, "k"),
    f32("k", 4),
    2.0,
    sizes={"k": (0, 2)},
)
case(
    "addmm/input_too_large",
    C.addmm,
    f32(5, 4),
    f32("m", 3),
    f32(3, 4),
    1.0,
    1.0,
    sizes={"m": (5,)},
    bad_sizes={"m": 1},
    raises="addmm.*cannot expand",
)

baddbmm = paddle.baddbmm
case(
    "baddbmm/factors",
    baddbmm,
    f32("n", "m", 9),
    f32("n", "m", "k"),
    f32("n", "k", 9),
    0.5,
    -2.0,
)
case("baddbmm/broadcast", baddbmm, f64(1, 5, 1), f64("n", 5, "k"), f64("n", "k", 9))
case(
    "baddbmm/matrix_input",
    C.baddbmm,
    f32(3, 4),
    f32(3, 3, "k"),
    f32(3, "k", 4),
    1.0,
    1.0,
)

case("linear_v2/rows", C.linear_v2, f32("n", "m", 7), weight(7, 9), weight(9), False)
case("linear_v2/transposed", C.linear_v2, f64("m", 7), f64(9, 7), f64(1), True)
case("bilinear/bias", F.bilinear, f32("n", 3), f32("n", 4), weight(5, 3, 4), f32(1, 5))
case("bilinear/no_bias", F.bilinear, f64("n", "m"), f64("n", 4), f64("c", "m", 4))
case("dot/rows", paddle.dot, f32("m", "k"), f32("m", "k"))
case("dot/integers", paddle.dot, i32("k"), i32("k"))
case("mv/f64", paddle.mv, f64("m", "k"), f64("k"))

multi_dot = paddle.linalg.multi_dot
case("multi_dot/matrices", multi_dot, [f32("m", "k"), f32("k", 4), f32(4, "w")])
case("multi_dot/vectors", multi_dot, [f64("k"), f64("k", 4), f64(4)])


def einsum(name, equation, *operands, **options):
    case(f"einsum/{name}", paddle.einsum, equation, *operands, **options)


einsum("scores", "bqhd,bkhd->bhqk", f32("n", "m", 2, 8), f32("n", "k", 2, 8))
einsum("merged_axes", "abcd,dcef->faeb", f32("n", 3, "c", 4), f32(4, "c", "m", 2))
einsum("ellipsis", "...ij,...jk", f32("n", 1, "m", 4), f32(3, 4, "k"))
einsum("outer_and_lone_sum", "ia,j->ji", f64("m", "c"), f64("k"))
einsum("broadcast_sum", "ij,ij->i", f32("m", 1), f32("m", "k"))
einsum("inner", "ij,ij", f64("m", "k"), f64("m", "k"))
einsum("diagonal", "ibi->bi", f32("m", "n", "m").containing(inf, nan))
einsum("chain", "ij,jk,kl->il", f32("m", 4), weight(4, 5), weight(5, 3))


def test_matches_paddle(trial, references):
    trial.check(references)
