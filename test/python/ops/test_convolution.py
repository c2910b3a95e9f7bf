"""Convolutions: plain, depthwise and transposed."""

from harness import Cases, F, bf16, f16, f32, f64, given, weight

case = Cases()


def image(channels):
    return f32("n", channels, "h", "w")


def nhwc(channels):
    return f32("n", "h", "w", channels)


case("conv2d/3x3", F.conv2d, image(3), weight(16, 3, 3, 3), padding=1)
case("conv2d/1x1", F.conv2d, image(19), weight(35, 19, 1, 1))
case("conv2d/1x1_strided", F.conv2d, image(8), weight(8, 8, 1, 1), stride=2)
case("conv2d/one_channel", F.conv2d, image(1), weight(1, 1, 3, 3))
case(
    "conv2d/uneven",
    F.conv2d,
    image(5),
    weight(7, 5, 2, 5),
    stride=[1, 2],
    padding=[0, 2],
)
case(
    "conv2d/four_paddings", F.conv2d, image(4), weight(6, 4, 3, 3), padding=[0, 1, 2, 3]
)
case("conv2d/padding_beyond_window", F.conv2d, image(4), weight(6, 4, 1, 1), padding=2)
case(
    "conv2d/dilated", F.conv2d, image(4), weight(6, 4, 3, 3), dilation=[2, 3], padding=1
)
case("conv2d/groups", F.conv2d, image(6), weight(9, 2, 3, 3), groups=3)
for width in 4, 8, 12, 16, 24, 40:
    case(
        f"conv2d/groups_of_{width}",
        F.conv2d,
        image(5 * width),
        weight(5 * width, width, 3, 3),
        padding=1,
        groups=5,
    )
case(
    "conv2d/same_strided",
    F.conv2d,
    image(4),
    weight(6, 4, 3, 4),
    stride=2,
    padding="SAME",
)
case(
    "conv2d/same_resets_dilation",
    F.conv2d,
    image(4),
    weight(6, 4, 3, 3),
    dilation=2,
    padding="SAME",
)
case("conv2d/valid", F.conv2d, image(4), weight(6, 4, 3, 3), stride=3, padding="VALID")
case(
    "conv2d/nhwc",
    F.conv2d,
    nhwc(5),
    weight(9, 5, 3, 2),
    padding=[1, 0],
    data_format="NHWC",
)
case("conv2d/filter_is_input", F.conv2d, image(4), f32(6, 4, 3, 3))
case(
    "conv2d/window_fills_image",
    F.conv2d,
    image(4),
    weight(6, 4, 3, 3),
    sizes={"h": (3, 4), "w": (3, 3)},
)
case(
    "conv2d/large",
    F.conv2d,
    image(24),
    weight(40, 24, 3, 3),
    padding=1,
    sizes={"h": (33, 20), "w": (47, 64)},
)
case("conv2d/empty_batch", F.conv2d, image(4), weight(6, 4, 3, 3), sizes={"n": (0, 1)})
case(
    "conv2d/float64",
    F.conv2d,
    f64("n", 3, "h", "w"),
    weight(5, 3, 3, 3, dtype="float64"),
)
case(
    "conv2d/float16",
    F.conv2d,
    f16("n", 3, "h", "w"),
    weight(5, 3, 3, 3, dtype="float16"),
    via_float32=True,
)
case(
    "conv2d/bfloat16",
    F.conv2d,
    bf16("n", 3, "h", "w"),
    weight(5, 3, 3, 3, dtype="bfloat16"),
    via_float32=True,
)
case(
    "conv2d/image_too_small",
    F.conv2d,
    image(4),
    weight(6, 4, 5, 5),
    bad_sizes={"h": 2},
    raises="conv2d",
)

case(
    "depthwise_conv2d/3x3",
    F.conv2d,
    image(16),
    weight(16, 1, 3, 3),
    groups=16,
    padding=1,
)
case(
    "depthwise_conv2d/5x5_strided",
    F.conv2d,
    image(19),
    weight(19, 1, 5, 5),
    groups=19,
    stride=[2, 1],
    padding=2,
)
case("depthwise_conv2d/multiplier", F.conv2d, image(3), weight(6, 1, 3, 3), groups=3)
case(
    "depthwise_conv2d/dilated",
    F.conv2d,
    image(8),
    weight(8, 1, 3, 3),
    groups=8,
    dilation=2,
    padding=[2, 1, 0, 3],
)
case(
    "depthwise_conv2d/same",
    F.conv2d,
    image(8),
    weight(8, 1, 2, 3),
    groups=8,
    stride=2,
    padding="SAME",
)
case(
    "depthwise_conv2d/nhwc",
    F.conv2d,
    nhwc(9),
    weight(9, 1, 3, 3),
    groups=9,
    data_format="NHWC",
)
case(
    "depthwise_conv2d/float64",
    F.conv2d,
    f64("n", 3, "h", "w"),
    weight(3, 1, 3, 3, dtype="float64"),
    groups=3,
)


def transposed(name, filter_shape=(4, 5, 3, 3), **attributes):
    x = nhwc if attributes.get("data_format") == "NHWC" else image
    case(
        f"conv2d_transpose/{name}",
        F.conv2d_transpose,
        x(filter_shape[0]),
        weight(*filter_shape),
        **attributes,
    )


transposed("stride_1")
transposed("doubling", (16, 16, 2, 2), stride=2)
transposed("one_channel", (16, 1, 2, 2), stride=2)
transposed("overlapping", (5, 19, 4, 3), stride=[2, 1], padding=1)
transposed("gaps", (4, 5, 2, 1), stride=3)
transposed("four_paddings", stride=2, padding=[0, 1, 2, 0])
transposed("dilated", stride=2, dilation=[2, 3])
transposed("groups", (6, 2, 3, 3), stride=2, groups=2)
transposed("output_padding", stride=[2, 3], output_padding=[1, 2])
transposed("output_padding_uncrops", stride=2, padding=1, output_padding=1)
transposed("same", stride=2, padding="SAME")
transposed("valid", stride=2, padding="VALID")
transposed("nhwc", stride=2, padding=1, data_format="NHWC")
transposed(
    "output_size",
    stride=2,
    output_size=[16, 25],
    sizes={"h": (7,), "w": (12,)},
    bad_sizes={"h": 9},
    raises="conv2d_transpose",
)
transposed(
    "output_size_tensor",
    stride=2,
    output_size=given("int64", [15, 26], [16, 25]),
    sizes={"h": (7,), "w": (12,)},
)
case(
    "conv2d_transpose/float64",
    F.conv2d_transpose,
    f64("n", 3, "h", "w"),
    weight(3, 2, 3, 3, dtype="float64"),
    stride=2,
)
case(
    "conv2d/window_beyond_image",
    F.conv2d,
    image(4),
    weight(6, 4, 3, 4),
    stride=[2, 3],
    sizes={"h": (2, 7, 3), "w": (9, 2, 3)},
    bad_sizes={"h": 1},
    raises="window that does not fit the height",
)
case(
    "depthwise_conv2d_transpose/upsampling",
    F.conv2d_transpose,
    image(8),
    weight(8, 1, 4, 4),
    stride=2,
    padding=1,
    groups=8,
)

case("conv2d/1d", F.conv1d, f32("n", 4, "w"), weight(6, 4, 3), weight(6), 2, [1, 2])
case(
    "conv2d_transpose/1d", F.conv1d_transpose, f32(2, 4, "w"), weight(4, 3, 3), None, 2
)


def convolution_block(x, filters, bias):
    return F.relu(F.conv3d(x, filters, bias, padding=1) * 0.5)


case(
    "conv3d/epilogue",
    convolution_block,
    f32("n", 3, 4, "h", "w"),
    weight(19, 3, 3, 3, 3),
    weight(19),
)
case(
    "conv3d/filter_is_input",
    F.conv3d,
    f64("n", 3, 4, "w", 2),
    f64(5, 2, 2, 1, 3),
    data_format="NDHWC",
)
case(
    "conv3d_transpose/doubling",
    F.conv3d_transpose,
    f32("n", 4, 3, "h", "w"),
    weight(4, 5, 2, 2, 2),
    weight(5),
    stride=2,
)
case(
    "conv3d_transpose/output_size",
    F.conv3d_transpose,
    f64("n", 2, 3, 4, 5),
    weight(2, 3, 3, 3, 3, dtype="float64"),
    stride=2,
    output_size=[8, 9, 12],
)


def test_matches_paddle(trial, references):
    trial.check(references)
