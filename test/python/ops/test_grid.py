"""Ops that count along axes."""

from math import nan

from harness import Cases, F, f32, f64, given, i32, i64, paddle

case = Cases()

case("arange/integers", paddle.arange, 7, -30, -2, "int32")
case(
    "arange/floats",
    lambda: [paddle.arange(1, 1.3, 0.1, t) for t in ("float32", "float64")],
)
case(
    "arange/up_to_an_extent",
    lambda x: paddle.arange(1, paddle.shape(x)[0], 2),
    f32("a"),
    sizes={"a": (38, 0, 1)},
)
case(
    "arange/floats_up_to_an_extent",
    lambda x: paddle.arange(0.5, paddle.shape(x)[0], 1.5, "float32"),
    f32("a"),
    sizes={"a": (38, 0, 1)},
)
case(
    "arange/step_is_input",
    paddle.arange,
    given("int64", 1, 9, 3),
    given("int64", 20, -4, 0),
    given("int64", 3, -2, 1),
)
case(
    "arange/step_of_0",
    paddle.arange,
    0,
    5,
    given("int64", 0),
    modes=("static",),
    raises="arange.*'step' of 0",
)
case(
    "arange/nan",
    paddle.arange,
    0,
    given("float32", nan),
    1,
    "float32",
    modes=("static",),
    raises="arange.*too many",
)

case("eye/square", paddle.eye, 19)
case("eye/oblong", lambda: [paddle.eye(2, 5, "int64"), paddle.eye(5, 2, "float64")])
case("eye/empty", paddle.eye, 0, 3)
case(
    "eye/of_an_extent",
    lambda x: paddle.eye(paddle.shape(x)[0], 4),
    f32("a"),
    sizes={"a": (7, 0, 2)},
)

case(
    "diag/from_vector", lambda x: [paddle.diag(x, k, 1.5) for k in (0, 2, -1)], f32("k")
)
case("diag/from_scalar", paddle.diag, i64(), 1, 2.7)
case("diag/from_empty", paddle.diag, f32("n"), -2, 3, sizes={"n": (0, 2)})
case("diag/of_matrix", lambda x: [paddle.diag(x, k) for k in (0, 2, -3)], f64("m", "k"))
case("diag/outside_matrix", paddle.diag, i32(3, "a"), 2, sizes={"a": (2, 4, 0)})

case("meshgrid/three", paddle.meshgrid, f32("n"), f32(4), f32("k"))
case("meshgrid/scalar", paddle.meshgrid, i64(), i64("k"))
case("meshgrid/empty", paddle.meshgrid, f32("n"), f32(3), sizes={"n": (0, 2)})

case("sequence_mask/fixed", F.sequence_mask, i64("n", "m"), 7, "float32")
case("sequence_mask/longest", F.sequence_mask, f32("k").within(0, 9), dtype="bool")
case(
    "sequence_mask/width_is_input",
    F.sequence_mask,
    i32("k").within(1, 9),
    given("int32", [4], [-1]),
)


def test_matches_paddle(trial, references):
    trial.check(references)
