"""Ops with axes between two convolutions, where they run in NHWC.

The images are cubes, so that no shape gives a wrong axis away.
"""

from harness import Cases, F, f32, given, paddle, weight

case = Cases()
CUBES = f32("n", 8, 8, 8)


def between_convolutions(x, first, second, function, *arguments):
    results = function(F.conv2d(x, first), *arguments)
    return [F.conv2d(y, second[:, : y.shape[1]]) for y in results]


def surround(name, function, *arguments):
    weights = weight(8, 8, 1, 1), weight(8, 32, 1, 1)
    case(
        name,
        between_convolutions,
        CUBES,
        *weights,
        function,
        *arguments,
        modes=("dynamic",),
    )


surround(
    "slice+strided_slice+split+split_with_num/nhwc",
    lambda x: [
        x[:, 1:5, :, 2:],
        x[:, ::2, 5::-2],
        *x.split([3, 5], 1),
        *x.chunk(2, -1),
    ],
)
surround(
    "pad+pad3d/nhwc",
    lambda x, paddings: [
        F.pad(x, [0, 1, 2, 0, 1, 3, 0, 2], value=1),
        *(F.pad(x, [1, 2, 3, 0], m) for m in ("constant", "reflect", "circular")),
        F.pad(x, paddings, "replicate", data_format="NCHW")[:, :8],
    ],
    given("int32", [1, 0, 2, 3], [0, 4, 1, 1]),
)
surround(
    "flip+roll+tile+repeat_interleave/nhwc",
    lambda x, times: [
        x.flip([1, -1]),
        x.roll([1, -2], [1, 2]),
        x.roll(5),
        x.tile([2, 1, 3]),
        paddle.tile(x, [1, 1, times, 2]),
        x.repeat_interleave(2, 1),
    ],
    given("int64", 2, 3),
)
surround(
    "pixel_shuffle+pixel_unshuffle+channel_shuffle/nhwc",
    lambda x: [F.pixel_shuffle(x, 2), F.pixel_unshuffle(x, 2), F.channel_shuffle(x, 2)],
)
surround(
    "bilinear_interp+bicubic_interp+nearest_interp+grid_sample/nhwc",
    lambda x, grid: [
        *(
            F.interpolate(x, [11, 5], mode=m)
            for m in ("bilinear", "bicubic", "nearest")
        ),
        F.grid_sample(x, grid),
    ],
    f32("n", 8, 8, 2),
)


def test_matches_paddle(trial, references):
    trial.check(references)
