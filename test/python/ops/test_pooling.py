"""Maximum and average pooling."""

from math import inf, nan

from harness import C, Cases, F, f16, f32, f64, given, weight

case = Cases()

IMAGE = f32("n", 5, "h", "w")


def pool(
    x,
    kind,
    window,
    stride=(1, 1),
    padding=(0, 0),
    *,
    ceil=False,
    exclusive=True,
    layout="NCHW",
    whole=False,
    algorithm="EXPLICIT",
):
    return C.pool2d(
        x,
        window,
        stride,
        padding,
        ceil,
        exclusive,
        layout,
        kind,
        whole,
        False,
        algorithm,
    )


for kind in ("max", "avg"):
    name = f"pool2d/{kind}"
    case(f"{name}_2x2", pool, f32("n", 16, "h", "w"), kind, [2, 2], [2, 2])
    case(f"{name}_padded", pool, IMAGE.within(-3, -1), kind, [3, 2], [2, 1], [1, 1])
    case(f"{name}_four_paddings", pool, IMAGE, kind, [3, 3], [1, 2], [0, 2, 1, 0])
    case(f"{name}_ceil", pool, IMAGE, kind, [3, 3], [2, 2], ceil=True)
    case(f"{name}_same", pool, IMAGE, kind, [3, 2], [2, 1], algorithm="SAME")
    case(f"{name}_global", pool, IMAGE, kind, [2, 2], [2, 2], [1, 1], whole=True)
    case(
        f"{name}_nhwc",
        pool,
        f32("n", "h", "w", 19),
        kind,
        [3, 2],
        [2, 2],
        layout="NHWC",
    )
    case(f"{name}_float64", pool, f64("n", 3, "h", "w"), kind, [2, 3])
    case(f"{name}_float16", pool, f16("n", 3, "h", "w"), kind, [2, 3])

case(
    "pool2d/valid_ignores_padding",
    pool,
    IMAGE,
    "max",
    [3, 3],
    [2, 2],
    [1, 1],
    algorithm="VALID",
)
case("pool2d/dynamic_channels", F.max_pool2d, f32("n", "c", "h", "w"), 2)
case("pool2d/empty_batch", F.max_pool2d, IMAGE, 2, sizes={"n": (0, 1)})
case(
    "pool2d/window_beyond_image",
    pool,
    IMAGE,
    "avg",
    [3, 2],
    [2, 2],
    sizes={"h": (2, 5)},
)
case(
    "pool2d/window_beyond_image_ceil",
    pool,
    IMAGE,
    "max",
    [3, 3],
    [2, 2],
    ceil=True,
    sizes={"h": (1, 6, 2), "w": (2, 1, 9)},
)
case("pool2d/avg_non_finite", pool, IMAGE.containing(nan, inf, -inf), "avg", [2, 2])
case("pool2d/max_infinities", pool, IMAGE.containing(inf, -inf, -inf), "max", [2, 2])

# An inclusive divisor counts padding, but on both sides only the leading amount.
case("pool2d/inclusive", pool, IMAGE, "avg", [3, 3], [1, 1], [1, 1], exclusive=False)
case(
    "pool2d/inclusive_ceil",
    pool,
    IMAGE,
    "avg",
    [3, 3],
    [2, 2],
    [1, 1],
    ceil=True,
    exclusive=False,
)
case(
    "pool2d/inclusive_four_paddings",
    pool,
    IMAGE,
    "avg",
    [3, 3],
    [1, 1],
    [0, 2, 2, 0],
    exclusive=False,
)
case(
    "pool2d/inclusive_same",
    pool,
    IMAGE,
    "avg",
    [3, 3],
    [2, 2],
    exclusive=False,
    algorithm="SAME",
)

# ceil_mode keeps a window that starts outside the image. Its maximum is the
# lowest float, beside which any tolerance would hide the other elements.
case(
    "pool2d/max_window_outside",
    pool,
    IMAGE,
    "max",
    [1, 1],
    [2, 2],
    ceil=True,
    tolerance=0,
)
case("pool2d/avg_window_outside", pool, IMAGE, "avg", [1, 1], [2, 2], ceil=True)

case("pool2d/adaptive_to_1", F.adaptive_avg_pool2d, f32("n", 19, "h", "w"), 1)
case("pool2d/adaptive_even", F.adaptive_avg_pool2d, IMAGE, [2, 3], sizes={"h": (4, 10)})
case("pool2d/adaptive_overlapping", F.adaptive_avg_pool2d, IMAGE, [3, 5])
case("pool2d/adaptive_enlarging", F.adaptive_avg_pool2d, IMAGE, [11, 13])
case(
    "pool2d/adaptive_nhwc",
    F.adaptive_avg_pool2d,
    f32("n", "h", "w", 5),
    [3, 2],
    data_format="NHWC",
)
case("pool2d/1d", lambda x: [F.max_pool1d(x, 3, 2), F.avg_pool1d(x, 2)], f32(2, 3, "w"))
case("pool2d/adaptive_1d", F.adaptive_avg_pool1d, f32("n", 3, 10), 3)

VOLUME = f32("n", 3, 5, "h", "w")
case("pool3d/adaptive", F.adaptive_avg_pool3d, VOLUME, [2, 1, 3])
case("pool3d/adaptive_to_1", F.adaptive_avg_pool3d, f64("n", 3, 2, 4, 5), 1)

case("lp_pool2d/euclidean", F.lp_pool2d, IMAGE, 2, 3, 2, 1, ceil_mode=True)
case(
    "lp_pool2d/odd_power",
    F.lp_pool2d,
    f64("n", 4, 5, 3),
    3,
    2,
    data_format="NHWC",
    tolerance=1e-5,  # Paddle takes the powers in f32.
)
case("lp_pool2d/fraction", F.lp_pool2d, IMAGE.within(0.5, 2), -1.5, [2, 3], 1, 1)
case("lp_pool2d/infinite", F.lp_pool2d, IMAGE, inf, 2)

HOLES = IMAGE.containing(nan, nan, nan, -inf)
INDEXED = "max_pool2d_with_index"
case(f"{INDEXED}/padded", F.max_pool2d, HOLES, 3, [2, 1], 1, True, ceil_mode=True)
case(f"{INDEXED}/adaptive", F.adaptive_max_pool2d, IMAGE, [3, 5], return_mask=True)
case(f"{INDEXED}/unused_mask", F.adaptive_max_pool2d, HOLES, [3, 2])
case(f"{INDEXED}/unused_mask_to_1", F.adaptive_max_pool2d, HOLES, 1)
case(f"{INDEXED}/1d", F.adaptive_max_pool1d, f64("n", 3, 10), 4, return_mask=True)
case(
    f"{INDEXED}/ties_and_window_outside",
    F.max_pool2d,
    given("float32", [[[[1, 1, 0, nan, nan, 0]]]]),
    [1, 2],
    [1, 3],
    return_mask=True,
    ceil_mode=True,
    tolerance=0,
)
case("max_pool3d_with_index/strided", F.max_pool3d, VOLUME, [2, 3, 2], 2, 1, True)
case("max_pool3d_with_index/adaptive", F.adaptive_max_pool3d, VOLUME, [2, 3, 1])

case(
    "pool2d+conv2d/thinner_than_a_tile",
    lambda x, w: [
        F.max_pool2d(x, 2),
        F.avg_pool2d(x, 4),
        F.avg_pool2d(x, 4, exclusive=False),
        F.conv2d(x, w, stride=4),
    ],
    f32("n", 3, 8, "w"),
    weight(5, 3, 4, 4),
    sizes={"w": (9, 3, 2, 1)},
    modes=("dynamic",),
)


def test_matches_paddle(trial, references):
    trial.check(references)
