"""Negative axes, rank 0, zeros in a reshape's target and empty tensors, across ops."""

from harness import C, Cases, F, f32, i64, paddle

case = Cases()
DYNAMIC = ("dynamic",)

MOVING = {
    "concat": lambda x, axis: paddle.concat([x, -x], axis),
    "stack": lambda x, axis: paddle.stack([x, -x], axis),
    "unstack": lambda x, axis: C.unstack(x, axis, 4)[2],
    "split": lambda x, axis: paddle.split(x, [1, -1], axis)[1],
    "slice": lambda x, axis: paddle.slice(x, [axis], [1], [-1]),
    "flatten": lambda x, axis: paddle.flatten(x, axis),
    "unsqueeze": lambda x, axis: paddle.unsqueeze(x, axis),
    "flip": lambda x, axis: paddle.flip(x, axis),
    "roll": lambda x, axis: paddle.roll(x, 1, axis),
    "repeat_interleave": lambda x, axis: paddle.repeat_interleave(x, 2, axis),
    "index_select": lambda x, axis: paddle.index_select(x, paddle.assign([3, 0]), axis),
}
COMPUTING = {
    "sum": lambda x, axis: paddle.sum(x, axis),
    "mean": lambda x, axis: paddle.mean(x, axis, keepdim=True),
    "max": lambda x, axis: paddle.max(x, axis),
    "argmax": lambda x, axis: paddle.argmax(x, axis),
    "softmax": lambda x, axis: F.softmax(x, axis),
    "log_softmax": lambda x, axis: F.log_softmax(x, axis),
}


def along_negative_axes(x, functions):
    return [function(x, axis) for function in functions for axis in (-1, -2, -3)]


# A cube's shape does not give a wrong axis away.
for group in MOVING, COMPUTING:
    case(
        f"{'+'.join(group)}/negative_axes",
        along_negative_axes,
        f32("a", "a", "a").within(0, 2),
        list(group.values()),
        sizes={"a": (4,)},
        modes=DYNAMIC,
    )


def single_elements(x, index):
    elements = [x[i, j] for i in (0, 2, -1, -3) for j in (0, -1, -7)]
    elements += [x[index, index], x[-1][index], x[::-2][1, 0]]
    return [*elements, paddle.stack(elements), x * elements[0]]


case("slice/every_way_to_rank_0", single_elements, f32("m", "k"), i64().within(-3, 2))


def keep_extents(x):
    """Every pattern of kept and given extents, with and without an inferred one."""
    targets = [[first, second, 3] for first in (0, -1) for second in (0, 4)]
    targets += [[0, -1], [0, 0, -1], [0, 0, 0], [-1, 2, 0], [0, 2, 0, -1]]
    return [x.reshape(target) for target in targets]


case("reshape/zeros_in_the_target", keep_extents, f32("n", 4, 3))


def move_nothing(x, y):
    return [
        x[:, 1:],
        x[::2, ::-1],
        x.transpose([2, 0, 1]),
        x.flip([0, 2]),
        x.roll([1, 1], [0, 1]),
        x.tile([2, 1, 2]),
        x.tril(),
        paddle.concat([x, x], 1),
        paddle.stack([x, x], -1),
        F.pad(x, [1, 0, 0, 1, 2, 0], value=3),
        (x + y).exp(),
        x.sum(1),
        x.cast("int32"),
    ]


case(
    "slice+transpose+tile+concat+pad+add+sum/empty_along_each_axis",
    move_nothing,
    f32("a", "b", "d").within(1, 2),
    f32("b", 1),
    sizes={"a": (0, 2, 2, 0, 2), "b": (3, 0, 3, 0, 3), "d": (9, 9, 0, 0, 9)},
)


def test_matches_paddle(trial, references):
    trial.check(references)
