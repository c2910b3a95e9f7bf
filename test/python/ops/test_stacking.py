"""Ops that turn a list of tensors into an axis, and back."""

from harness import C, Cases, f32, i32, i64, paddle

case = Cases()

case("stack/rank_0", paddle.stack, [i64(), i64()])
case("stack/last_axis", paddle.stack, [f32("n", "k")] * 3, -1)
case("stack/empty", paddle.stack, [f32("n", 3)] * 2, 1, sizes={"n": (0, 2)})
case(
    "stack+shape64+slice+reshape/computed_shape",
    lambda x: x.reshape([paddle.shape(x)[2], -1, paddle.shape(x)[0]]),
    f32("n", 3, "k"),
    modes=("dynamic",),
)
case(
    "stack/mismatch",
    paddle.stack,
    [f32("n"), f32("b")],
    sizes={"b": (2, 3)},
    bad_sizes={"b": 1},
    raises="differ in dimension",
)

case("unbind/last_axis", paddle.unbind, f32("n", "k", 3), -1)
case("unbind/to_rank_0", paddle.unbind, i32(2))
case("unbind/empty", paddle.unbind, f32(2, "n"), sizes={"n": (0, 3)})
case(
    "unbind+shape64+reshape/reversed_shape",
    lambda x: x.reshape(paddle.unbind(paddle.shape(x))[::-1]),
    f32("m", "k"),
)

case("unstack/middle_axis", paddle.unstack, f32("n", 3, "k"), 1)
case("unstack/to_rank_0", paddle.unstack, i64(3), -1)
case("unstack/empty", paddle.unstack, f32("n", 2), 1, sizes={"n": (0, 3)})
case(
    "unstack/dynamic_axis",
    C.unstack,
    f32("a", "k"),
    0,
    2,
    sizes={"a": (2,)},
    bad_sizes={"a": 3},
    raises="unstack",
)


def test_matches_paddle(trial, references):
    trial.check(references)
