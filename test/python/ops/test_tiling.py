"""Seeded layers whose sizes fall on every side of the generated kernels' tiles."""

import random

from harness import C, Cases, F, f32, paddle, tensor, weight

case = Cases()
draw = random.Random(7)
CHANNELS = (1, 2, 5, 8, 12, 16, 21, 24, 40, 67)
DYNAMIC_EXTENTS = {"a": (301, 1, 5), "b": (70, 16, 2)}


def pair(*choices):
    return [draw.choice(choices), draw.choice(choices)]


def image_sizes(least):
    return {
        name: tuple(least + draw.randrange(limit) for limit in (24, 3, 14))
        for name in ("h", "w")
    }


for index in range(16):
    groups = draw.choice((1, 1, 1, 2, 19))
    inputs, outputs = pair(*CHANNELS) if groups < 19 else pair(1, 1, 2)
    window, dilation = pair(1, 2, 3, 5), pair(1, 1, 2)
    case(
        f"conv2d/seeded_{index}",
        C.conv2d,
        f32("n", inputs * groups, "h", "w"),
        weight(outputs * groups, inputs, *window),
        pair(1, 1, 2, 3),
        pair(0, 1, 2, 4) + pair(0, 1, 2, 4),
        "EXPLICIT",
        dilation,
        groups,
        "NCHW",
        sizes=image_sizes(max(window) * max(dilation)),
        modes=("static", "dynamic"),
    )

for index in range(6):
    inputs, outputs = pair(*CHANNELS)
    stride = pair(1, 2, 3)
    case(
        f"conv2d_transpose/seeded_{index}",
        F.conv2d_transpose,
        f32("n", inputs, "h", "w"),
        weight(inputs, outputs, *draw.choice((stride, pair(2, 3, 4)))),
        stride=stride,
        sizes=image_sizes(1),
        modes=("static", "dynamic"),
    )

for index in range(6):
    inner, columns = pair(1, 7, 8, 33, 300)
    case(
        f"matmul/seeded_{index}",
        paddle.matmul,
        f32("n", "m", inner),
        draw.choice((weight, f32))(columns, inner),
        transpose_y=True,
        sizes={"m": (draw.randrange(50, 120), 1, draw.randrange(2, 14))},
        modes=("static", "dynamic"),
    )

for index, dtype in enumerate(("float32", "float64", "uint8", "int16", "bool") * 3):
    rank = draw.randrange(2, 4)
    extents = [draw.choice((2, 3, 17, 40, 139, "a", "b")) for _ in range(rank)]
    sizes = {name: DYNAMIC_EXTENTS[name] for name in "ab" if name in extents}
    case(
        f"transpose/seeded_{index}",
        paddle.transpose,
        tensor(dtype, *extents),
        [rank - 1, *draw.sample(range(rank - 1), rank - 1)],
        sizes=sizes,
        modes=("dynamic",) if sizes else ("static",),
    )


def test_matches_paddle(trial, references):
    trial.check(references)
