"""Graphs whose ops the CPU pipeline puts in another order."""

from harness import Cases, F, f32, paddle, weight

case = Cases()


def convolve_pyramid(coarse, middle, fine, filter, mode, layout):
    size = paddle.shape(fine)[2:] if layout == "NCHW" else paddle.shape(fine)[1:3]
    parts = [
        F.interpolate(x, size, mode=mode, data_format=layout) for x in (coarse, middle)
    ]
    joined = paddle.concat([parts[0], fine, parts[1], fine], layout.index("C"))
    return F.conv2d(joined, filter, data_format=layout)


for mode in "nearest", "bilinear", "bicubic":
    levels = f32("n", 64, 2, 3), f32("n", 48, 5, 4), f32("n", 4, "h", "w")
    case(
        f"conv2d/{mode}_pyramid",
        convolve_pyramid,
        *levels,
        weight(24, 120, 1, 1),
        mode,
        "NCHW",
    )
case(
    "conv2d/channels_last_pyramid",
    convolve_pyramid,
    *(f32("n", 2, 3, 64), f32("n", 5, 4, 48), f32("n", 11, 10, 4)),
    *(weight(24, 120, 1, 1), "bilinear", "NHWC"),
)


def enlarge_twice(x, first, second):
    x = F.conv2d(F.interpolate(x, scale_factor=2), first)
    return F.conv2d(F.interpolate(x, scale_factor=3, mode="bilinear"), second)


case(
    "conv2d/enlarged_twice",
    enlarge_twice,
    *(f32("n", 64, "h", "w"), weight(48, 64, 1, 1), weight(8, 48, 1, 1)),
)


def mix_tokens(image, filter):
    batch, _, height, width = paddle.shape(image)
    for _ in range(2):
        tokens = F.layer_norm(image.flatten(2).transpose([0, 2, 1]), 8)
        image = tokens.transpose([0, 2, 1]).reshape([batch, 8, height, width])
        image = F.conv2d(image, filter, padding=1, groups=8)
    return image


case("reshape/tokens_and_images", mix_tokens, f32("n", 8, "h", "w"), weight(8, 1, 3, 3))


def test_matches_paddle(trial, references):
    trial.check(references)
