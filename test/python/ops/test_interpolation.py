"""Resizing of images."""

import random

from harness import C, Cases, F, bf16, f16, f32, f64, given, i32, tensor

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
resize("scale_tensor", scale_factor=given("float32", [2, 1.5], [0.7, 1]))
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

resize("width_5_to_2", given("float32", [[[[0, 1, 2, 3, 4]]]]), size=[1, 2])

# The spatial rank of each method's input, with nearest in both of its own.
METHODS = [
    ("linear", 1),
    ("bilinear", 2),
    ("bicubic", 2),
    ("trilinear", 3),
    ("nearest", 2),
    ("nearest", 3),
]
# Every pair of `align_corners` and `align_mode`.
ALIGNMENTS = [(False, 0), (False, 1), (True, 0), (True, 1)]


def sweep(x, method, layout, seed):
    """Resizes in each alignment, once to a size and once by a scale."""
    rng = random.Random(seed)
    op, count = getattr(C, f"{method}_interp"), x.ndim - 2
    results = []
    for alignment in ALIGNMENTS:
        sizes = [rng.choice([1, 2, 3, 5, 7, 11, 18]) for _ in range(3)]
        scales = [rng.choice([0.5, 0.75, 1.0, 1.1, 1.7, 2.0]) for _ in range(count)]
        for target in (*sizes, []), (-1, -1, -1, scales):
            results.append(op(x, None, None, None, layout, *target, method, *alignment))
    return results


for seed, (method, count) in enumerate(METHODS):
    spatial = ("a", "b", "d")[:count]
    extents = dict(zip(spatial, [(5, 2, 11), (7, 13, 2), (3, 2, 4)], strict=False))
    name = f"{method}_interp/sweep_{count}d"
    case(
        f"{name}_nchw",
        sweep,
        f32("n", 2, *spatial),
        method,
        "NCHW",
        seed,
        sizes=extents,
        modes=("dynamic",),
    )
    case(
        f"{name}_nhwc",
        sweep,
        f64("n", *spatial, 3),
        method,
        "NHWC",
        seed + len(METHODS),
        sizes=extents,
        modes=("static",),
    )


def blend(name, x, method, **attributes):
    case(f"{method}_interp/{name}", F.interpolate, x, mode=method, **attributes)


blend("doubling", f32("n", 19, "h", "w"), "bilinear", scale_factor=2)
blend(
    "size_list",
    IMAGE,
    "bilinear",
    size=[given("int32", [9], [1]), 15],
    align_corners=True,
)
blend(
    "scale_tensor", IMAGE, "bilinear", scale_factor=given("float32", [2, 1.5], [0.7, 1])
)
blend(
    "unchanged_size",
    IMAGE,
    "bilinear",
    scale_factor=1.09,
    sizes={"h": (10, 10), "w": (10, 30)},
)
blend("from_one_pixel", f32("n", 3, 1, 1), "bilinear", size=[4, 5])
blend(
    "long_rows",
    f32(1, 1, 2, "w"),
    "bilinear",
    size=[3, 4001],
    sizes={"w": (2999, 5003)},
)
blend("empty_batch", IMAGE, "bilinear", scale_factor=2, sizes={"n": (0, 2)})
blend("uint8", tensor("uint8", "n", 3, "h", "w"), "bilinear", size=[9, 20])
blend("float16", f16("n", 3, "h", "w"), "bilinear", size=[9, 20])
blend("bfloat16", bf16("n", 3, "k"), "linear", size=[30], data_format="NCW")
blend(
    "size_tensor",
    f16("n", 8, "h", "w"),
    "bicubic",
    size=given("int32", [14, 5], [3, 20]),
)
blend("uint8", tensor("uint8", "n", 2, 3, "h", "w"), "trilinear", size=[4, 9, 5])

# From [0, 1]: 0 .25 .75 1, then 0 .5 1 1, then thirds twice.
case(
    "bilinear_interp/alignments",
    lambda x: [
        F.interpolate(
            x, [1, 4], mode="bilinear", align_corners=corners, align_mode=mode
        )
        for corners, mode in ALIGNMENTS
    ],
    given("float32", [[[[0, 1]]]]),
    modes=("static",),
)
case(
    "bilinear_interp/negative_scale",
    F.interpolate,
    IMAGE,
    scale_factor=given("float32", [2, -1]),
    mode="bilinear",
    raises="bilinear_interp.*positive scale",
)

case(
    "nearest_interp/decimal_scale",
    F.interpolate,
    f32(1, 1, "h", "w"),
    scale_factor=0.7,
    sizes={"h": (10, 90), "w": (20, 170)},
)


def test_matches_paddle(trial, references):
    trial.check(references)
