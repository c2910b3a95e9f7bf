"""What Paddle computes exactly, or one operation at a time, we give bit for bit."""

from math import inf, nan

from harness import Cases, F, f32, f64, given, paddle, weight

case = Cases()
SIZES = {"n": (2, 1), "h": (18, 9), "w": (21, 30)}


def exact(name, function, *arguments, **options):
    case(name, function, *arguments, tolerance=0, **options)


def on_image(add, name, function, image, *arguments, **options):
    add(name, function, image, *arguments, sizes=SIZES, modes=("dynamic",), **options)


IMAGE = f32("n", 32, "h", "w")
WINDOWS = {
    "conv2d/3x3": (lambda x, w: F.conv2d(x, w, padding=1), (32, 32, 3, 3)),
    "conv2d/7x7": (lambda x, w: F.conv2d(x, w, padding=3), (32, 32, 7, 7)),
    "conv2d/strided": (lambda x, w: F.conv2d(x, w, stride=2), (8, 32, 3, 3)),
    "depthwise_conv2d/5x5": (lambda x, w: F.conv2d(x, w, groups=32), (32, 1, 5, 5)),
    "conv2d_transpose/2x2": (
        lambda x, w: F.conv2d_transpose(x, w, stride=2),
        (32, 8, 2, 2),
    ),
    "matmul/channels": (lambda x, w: x.transpose([0, 2, 3, 1]) @ w, (32, 20)),
}
MASK = IMAGE.counts(1, 1).sparse(0.002)
COUNTS = IMAGE.counts(-9, 9)
# With no term negative, a result is accurate beside its own magnitude.
LOCAL = {
    "blank": IMAGE.within(1, 2).sparse(0.001),
    "outlier": IMAGE.within(0, 1).containing(9999, 1e30),
    "non_finite": IMAGE.within(0, 1).containing(nan, inf),
}

for name, (window, shape) in WINDOWS.items():
    on_image(exact, f"{name}_of_mask", window, MASK, weight(*shape).counts(1, 1))
    on_image(exact, f"{name}_of_counts", window, COUNTS, weight(*shape).counts(-3, 3))
    for kind, image in LOCAL.items():
        taps = weight(*shape).within(0.1, 1)
        on_image(case, f"{name}_of_{kind}", window, image, taps, floor=0)

on_image(
    case,
    "conv2d/sparse_filter",
    WINDOWS["conv2d/3x3"][0],
    IMAGE.within(1, 2).sparse(0.01),
    weight(32, 32, 3, 3).within(0.1, 1).sparse(0.2),
    floor=0,
)


def pool_and_sum(x):
    pools = F.avg_pool2d(x, 3, 1, 1), F.adaptive_avg_pool2d(x, 1), F.max_pool2d(x, 2)
    return [*pools, x.sum(1), x.mean([2, 3]), x.cumsum(3)]


SUMS = "pool2d+sum+mean+cumsum"
on_image(exact, f"{SUMS}/mask", pool_and_sum, MASK)
on_image(exact, f"{SUMS}/counts", pool_and_sum, COUNTS)
for kind in ("blank", "outlier"):
    on_image(case, f"{SUMS}/{kind}", pool_and_sum, LOCAL[kind], floor=0)
on_image(
    exact,
    "pool2d/maximum_of_nan",
    lambda x: F.max_pool2d(paddle.log(x.sign()), 2),
    IMAGE.within(-1, 0.1),
)


def around_sums(total):
    """Folding or fusing any of this would round it differently."""
    return [
        total() / 41 * 2,
        total() * 0.3 + 0.1,
        (total() + 0.1) * 0.7,
        total() + 0.1 + 0.2,
    ]


on_image(
    exact,
    "conv2d+scale/after_counts",
    lambda x, w, b: around_sums(lambda: F.conv2d(x * 1, w, b, padding=1)),
    COUNTS,
    weight(8, 32, 3, 3).counts(-3, 3),
    weight(8),
)
exact(
    "matmul+scale/after_counts",
    lambda x, y: around_sums(lambda: (x * 1) @ y),
    f32("m", "k").counts(0, 9),
    f32("k", 20).counts(0, 9),
)
exact(
    "matmul+scale/after_one_product",
    lambda x, w: (x @ w) * 1.5 + 0.1,
    f32("m", 1),
    weight(1, 20),
)
on_image(
    exact,
    "conv2d+pool2d/mean_of_counts",
    lambda x, w: F.adaptive_avg_pool2d(F.conv2d(x, w), 1),
    COUNTS,
    weight(40, 32, 1, 1).counts(-3, 3),
)
on_image(
    exact,
    "conv2d+scale/between_counts",
    lambda x, v, w: F.conv2d(paddle.ones([]) * F.conv2d(x, v) * 3 / 3, w),
    COUNTS,
    weight(40, 32, 1, 1).counts(-3, 3),
    weight(4, 40, 1, 1).counts(-3, 3),
)


def with_constants(x):
    whole = paddle.full([1], 41, x.dtype)
    return [x / whole * 2, x * 0.1 * 10, x * 0.7 * 1.5, x * 0.3 + 0.1, x / 3 / 7 - 0.2]


for numbers in (f32(3000), f64(3000)):
    exact(f"scale+divide/{numbers.dtype}", with_constants, numbers.counts(0, 3000))
exact(
    "multiply+add/share_added",
    lambda x, share: x + x * share,
    f32("m", 300).counts(0, 3000),
    f32(1).within(0, 1),
)
case(
    "matmul+round+scale/exact_again",
    lambda x, w: paddle.round(x @ w) * 0.3 + 0.1,
    f32("m", 8).counts(0, 9),
    weight(8, 20),
    tolerance=0,
)


def entropies(logits):
    shares = F.softmax(logits)
    logarithms = F.log_softmax(logits)
    return shares, paddle.log(shares), logarithms, (logarithms.exp() * logarithms)


for logits in (f32("n", 19), f64("n", 5)):
    case(
        f"softmax+log_softmax/floor_{logits.dtype}",
        entropies,
        logits.within(-300, 300).containing(-inf, -inf),
        floor=1e-30,
    )

# Out of range, and where rounding twice differs from rounding once.
NUMBERS = (nan, inf, -3e9, 3e9, 1e19, 300.7, -1.5, 1 + 2**-11 + 2**-40, 1 + 2**-8)
TYPES = ("int64", "int32", "int16", "uint8", "float16", "bfloat16", "float32")


def cast_both_ways(x, numbers, types):
    """The compiler folds the casts of constants."""
    constants = [paddle.full([1], number, x.dtype) for number in numbers]
    return [each.astype(dtype) for each in (x, *constants) for dtype in types]


for dtype in ("float32", "float64"):
    exact(f"cast/folded_{dtype}", cast_both_ways, given(dtype, NUMBERS), NUMBERS, TYPES)
exact(
    "cast/folded_int64",
    lambda x: [x.astype("float32"), paddle.assign(x * 1).astype("float32")],
    given("int64", [2**60 + 2**36 + 1]),
)

ACTIVATIONS = "relu relu6 sigmoid tanh silu gelu hardswish hardsigmoid leaky_relu"
for op in ACTIVATIONS.split():
    case(
        f"conv2d+{op}/keeps_nan",
        lambda x, w, op: getattr(F, op)(F.conv2d(x, w)),
        f32(1, 2, 7, 7).containing(nan, inf, -inf, 200, -200),
        weight(19, 2, 1, 1),
        op,
        modes=("static",),
    )


def test_matches_paddle(trial, references):
    trial.check(references)
