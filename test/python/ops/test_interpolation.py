"""Resizing of images."""

from harness import C, Cases, F, f16, f32, f64, given, i32, tensor

case = Cases()

IMAGE = f32("n", 3, "h", "w")


def nearest(
    x,
    size=(-1, -1),
    scale=(),
    *,
    size_tensor=None,
    size_list=None,
    scale_tensor=None,
    corners=False,
):
    return C.nearest_interp(
        x,
        size_tensor,
        size_list,
        scale_tensor,
        "NCHW",
        -1,
        *size,
        list(scale),
        "nearest",
        corners,
        1,
    )


def resize(name, x=IMAGE, **attributes):
    case(f"nearest_interp/{name}", F.interpolate, x, mode="nearest", **attributes)


resize("doubling", f32("n", 16, "h", "w"), scale_factor=2)
resize("two_scales", scale_factor=[3, 8])
resize("fractional_scales", scale_factor=[1.7, 2.5])
resize("shrinking", scale_factor=[0.5, 0.4])
resize("size", size=[13, 5])
resize("to_one_pixel", size=[1, 1])
resize("size_tensor", size=given("int32", [14, 5], [3, 20]))
resize("size_list", size=[given("int32", [9], [4]), 15])
resize("scale_tensor", scale_factor=given("float32", [2, 1.5]), modes=("constant",))
resize("nhwc", f32("n", "h", "w", 19), scale_factor=[2, 1.5], data_format="NHWC")
resize("float64", f64("n", 3, "h", "w"), scale_factor=1.5)
resize("float16", f16("n", 3, "h", "w"), scale_factor=2)
resize("uint8", tensor("uint8", "n", 3, "h", "w"), size=[9, 20])
resize("empty_result", scale_factor=0.4, bad_sizes={"h": 2}, raises="nearest_interp")

# 90 x 0.7 is 62 in f64, which the kernel uses, and 63 in f32.
resize("size_is_rounded_in_f64", scale_factor=0.7, sizes={"w": (90, 170)})
# Here an index computed in f32 is one less than the exact quotient.
resize("index_is_rounded_in_f32", size=[22, 46], sizes={"h": (26, 52), "w": (14, 28)})
# An image that keeps its size is copied, but one axis alone is still resampled.
resize("unchanged_size", scale_factor=1.09, sizes={"h": (10, 10), "w": (10, 30)})

case("nearest_interp/corners", nearest, IMAGE, [13, 5], corners=True)
case("nearest_interp/corners_scale", nearest, IMAGE, scale=[2.0, 1.5], corners=True)
case(
    "nearest_interp/corners_one_row",
    nearest,
    i32("n", 3, "h", "w"),
    [1, 23],
    corners=True,
)
case("nearest_interp/scale_beats_size", nearest, IMAGE, [4, 4], [2.0, 1.5])
case(
    "nearest_interp/one_scale_for_both",
    nearest,
    IMAGE,
    scale_tensor=given("float32", [2], [1.5]),
    modes=("constant",),
)
case(
    "nearest_interp/computed_scale",
    nearest,
    IMAGE,
    scale_tensor=given("float32", [2], [1.5]),
    modes=("static", "dynamic"),
    raises="needs 'scale_tensor' to be a constant",
)
case(
    "nearest_interp/tensor_beats_size",
    nearest,
    IMAGE,
    [4, 4],
    size_tensor=given("int32", [5, 14], [8, 3]),
)
case(
    "nearest_interp/list_beats_scale",
    nearest,
    IMAGE,
    scale=[2.0, 2.0],
    size_list=[given("int64", 5, 11), given("int64", 14, 3)],
)


def test_matches_paddle(trial, references):
    trial.check(references)
