"""Ops that Paddle runs in place."""

import numpy as np

from harness import C, Cases, f32, f64, given, i32, i64, paddle, tensor

case = Cases()


def assign(x, value, *, at):
    return paddle.static.setitem(x, at, value)


def assign_copies(x, value, *, slices):
    return [assign(paddle.assign(x), value, at=at) for at in slices]


def assign_at(x, value, index):
    return assign(x, value, at=(slice(None), index))


def draw_slices(count):
    """Bounds on, inside and outside both ends of an axis of 5 to 7 elements."""
    rng = np.random.default_rng(5)
    bounds = [None, *range(-9, 10)]
    return [
        slice(*rng.choice(bounds, 2), int(rng.choice([1, 2, 3, -1, -2, -4])))
        for _ in range(count)
    ]


case(
    "set_value/sweep",
    assign_copies,
    f32("a", 2),
    -7.0,
    slices=draw_slices(24),
    sizes={"a": (5, 7, 6)},
    modes=("static", "dynamic"),
)
case("set_value/list", assign, i64("n", 3), np.array([4, 5, 2**40]), at=-1)
case(
    "set_value/types",
    lambda *xs: [assign(x, 1, at=np.s_[1::2]) for x in xs],
    *(tensor(t, "k") for t in ("bool", "uint8", "int16", "float16", "bfloat16")),
)
case(
    "set_value_with_tensor/strided",
    assign,
    f32(5, "n", 19),
    f32(2, 1, 10),
    at=np.s_[3:0:-2, :, ::2],
)
case(
    "set_value_with_tensor/added_and_removed_axes",
    assign,
    f64("n", 4, "k"),
    f64(1, "n", 1, "k"),
    at=np.s_[:, None, 2, ::-1],
)
case(
    "set_value_with_tensor/computed_index",
    assign_at,
    i32("n", "a", 2),
    i32("b", 2),
    given("int64", 3, 0, -2),
    sizes={"a": (4, 2, 5), "b": (2, 1, 2)},
    raises="must set one element of dimension 1",
    bad_sizes={"a": 3},
)
case(
    "set_value_with_tensor/overlaps_source",
    lambda x: assign(x, x[:-1] * 2, at=np.s_[1:]),
    f32("k"),
)
case(
    "set_value_with_tensor/old_value_is_read",
    lambda x, v: (
        lambda y: [C.set_value_with_tensor(y, v, [0], [1], [1], [0], [], []), y]
    )(x + 1),
    f32("n", 3),
    f32(3),
)

case("increment/types", lambda *xs: [C.increment(x, 2.5) for x in xs], f32(), i64(1))
case(
    "assign_out/replaces", lambda x, y: paddle.assign(x, y * 2) + 1, f32("k"), f32("k")
)


def test_matches_paddle(trial, references):
    trial.check(references)
