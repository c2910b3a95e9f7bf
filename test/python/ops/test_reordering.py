"""Ops that reorder elements along axes."""

from harness import C, Cases, f32, f64, given, i32, paddle, tensor

case = Cases()
empty = {"n": (0, 2)}

case("flip/two_axes", paddle.flip, f32("n", 3, "k"), [-1, 0])
case("flip/booleans", paddle.flip, tensor("bool", "m", "k"), 0)
case("flip/empty", paddle.flip, f64("n", 3), [0, 1], sizes=empty)

case("roll/windows", paddle.roll, f32("n", "h", "w", 19), [-3, 14], [1, -2])
case("roll/flattened", paddle.roll, tensor("bool", "m", "k"), -23)
case("roll/axis_twice", paddle.roll, f64("m", "k"), [2, 3], [1, -1])
case(
    "roll/shifts_are_input",
    C.roll,
    i32("m", "k"),
    given("int64", [1, -30], [0, 7]),
    [0, 1],
)
case("roll/empty", paddle.roll, f32("n", 3), 1, 0, sizes=empty)
case(
    "flip+roll+reshape/reordered_shape",
    lambda x: x.reshape(paddle.shape(x).flip(0).roll(-1)),
    f32("m", 3, "k"),
)


def test_matches_paddle(trial, references):
    trial.check(references)
