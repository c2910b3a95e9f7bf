"""Ops that take parts of a tensor."""

import random

from harness import C, Cases, bf16, f16, f32, given, i64, paddle, tensor

case = Cases()
empty = {"n": (0, 2)}

case("split/open_section", paddle.split, f32("n", "k", 3), [2, -1, 0, 4], -2)
case(
    "split/exact",
    paddle.split,
    tensor("bool", "a", "k"),
    [1, 3],
    sizes={"a": (4,)},
    bad_sizes={"a": 5},
    raises="split.*add up",
)
case("split/empty", paddle.split, f16("n", 5), [2, 3], 1, sizes=empty)
case(
    "split/sections_are_inputs",
    lambda x, first, second: paddle.split(x, [first, 2, second], 1),
    i64("n", 9),
    given("int64", 3, -1, 0),
    given("int64", 4, 1, -1),
)
case(
    "split_with_num/dynamic_axis",
    paddle.split,
    bf16("n", "a"),
    3,
    -1,
    sizes={"a": (6, 57, 0)},
    bad_sizes={"a": 7},
    raises="split_with_num.*divide",
)
case("split_with_num/channels", paddle.chunk, tensor("uint8", "n", 6, "h", "w"), 2, 1)
case(
    "split_with_num+reshape/parts_of_a_shape",
    lambda x: x.reshape(paddle.concat(paddle.split(paddle.shape(x), 2)[::-1])),
    f32("m", "k"),
)

case("strided_slice/reversed", lambda x: x[::-1, ..., ::-2], f32("n", 3, "k"))
case("strided_slice/to_rank_0", lambda x: x[1::-9][0, ...][::99][0], i64("m", "k"))
case("strided_slice/empty", lambda x: x[::-2, 1::2], f16("n", "k"), sizes=empty)
case(
    "strided_slice/bounds_are_inputs",
    lambda x, starts, ends, strides: C.strided_slice(x, [1], starts, ends, strides),
    tensor("bool", "n", "k"),
    given("int64", [2], [-3], [100], [5], [-100]),
    given("int64", [16], [-100], [1], [5], [-1]),
    given("int64", [3], [-2], [-1], [1], [50]),
)
case(
    "strided_slice+reshape/reversed_shape",
    lambda x: x.reshape(paddle.shape(x)[::-1]),
    f32("m", 3, "k"),
)


def draw_slice(rng, steps):
    bounds = [None, None, *range(-9, 10)]
    return slice(rng.choice(bounds), rng.choice(bounds), rng.choice(steps))


def sweep(x, seed, steps):
    """Bounds fall inside, at and beyond both ends, and some results are empty."""
    rng = random.Random(seed)
    return [x[draw_slice(rng, steps), draw_slice(rng, steps)] for _ in range(10)]


for seed in range(3):
    for op, steps in ("slice", [1]), ("strided_slice", [-7, -3, -2, -1, 1, 2, 3]):
        case(
            f"{op}/sweep_{seed}",
            sweep,
            i64("a", "b"),
            seed,
            steps,
            sizes={"a": (8, 1, 5, 12, 0), "b": (9, 20, 2, 1, 3)},
            modes=("static", "dynamic"),
        )


case("crop/to_the_end", paddle.crop, f32("n", 6, 7), [1, 3, -1], [1, 2, 3])
case(
    "crop/computed",
    paddle.crop,
    f32(5, 6),
    given("int32", [2, 3], [4, 1]),
    given("int32", [1, 3], [0, 5]),
)


def test_matches_paddle(trial, references):
    trial.check(references)
