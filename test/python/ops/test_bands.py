"""Chains of layers on images too large for the cache, which run in bands of rows."""

from harness import Cases, F, f32, paddle, weight

case = Cases()
# One large image, one with a single row, and many that each fill part of a band.
SIZES = {"n": (1, 2, 45), "h": (203, 1, 9), "w": (150, 70, 21)}
IMAGE = f32("n", 16, "h", "w")


def chain(name, function, *arguments, sizes=SIZES):
    case(name, function, *arguments, sizes=sizes, modes=("dynamic",))


def inverted_residual(x, expand, depthwise, project, stride):
    wide = F.relu(F.conv2d(x, expand))
    wide = F.conv2d(wide, depthwise, stride=stride, padding=2, groups=48)
    return F.conv2d(F.hardswish(wide), project)


for stride in (1, 2, 3):
    chain(
        f"conv2d/inverted_residual_stride_{stride}",
        inverted_residual,
        IMAGE,
        weight(48, 16, 1, 1),
        weight(48, 1, 5, 5),
        weight(24, 48, 1, 1),
        stride,
    )


def stem(x, first, branch, last):
    x = F.relu(F.conv2d(x, first, padding=1))
    pooled = F.max_pool2d(x, 2, stride=1, padding="SAME")
    joined = paddle.concat([pooled, F.conv2d(x, branch, padding="SAME")], axis=1)
    return F.conv2d(joined, last, stride=2, padding=1)


chain(
    "conv2d+pool2d+concat/stem",
    stem,
    IMAGE,
    weight(8, 16, 3, 3),
    weight(12, 8, 2, 2),
    weight(16, 20, 3, 3),
)


def rows_that_no_band_reads(x, first, second):
    """The stride skips rows of a tensor that is also a result."""
    middle = F.relu(F.conv2d(x, first))
    return middle.mean([2, 3]), F.conv2d(middle, second, stride=2), middle.max(3)


chain(
    "conv2d/skipped_rows",
    rows_that_no_band_reads,
    IMAGE,
    weight(24, 16, 1, 1),
    weight(8, 24, 1, 1),
)


def pyramid_head(x, lateral, fuse, up, last):
    fine = F.conv2d(x, lateral)
    fine = fine * F.sigmoid(F.adaptive_avg_pool2d(fine, 1))
    coarse = F.interpolate(F.avg_pool2d(x, 4), scale_factor=4)
    y = F.relu(F.conv2d(paddle.concat([coarse, fine], axis=1), fuse, padding=1))
    y = F.relu(F.conv2d_transpose(y, up, stride=2))
    return F.sigmoid(F.conv2d_transpose(y, last, stride=2) / 100)


chain(
    "conv2d+nearest_interp+conv2d_transpose/pyramid_head",
    pyramid_head,
    IMAGE,
    weight(32, 16, 1, 1),
    weight(24, 48, 3, 3),
    weight(24, 12, 2, 2),
    weight(12, 1, 2, 2),
    sizes={"n": (1, 2, 20), "h": (148, 4, 8), "w": (92, 40, 12)},
)


def attention(query, key, value):
    scores = paddle.matmul(query, key, transpose_y=True)
    return paddle.matmul(F.softmax(scores), value)


chain(
    "matmul+softmax/attention",
    attention,
    *[f32("n", 12, "m", 20)] * 3,
    sizes={"n": (3, 1, 2), "m": (150, 1, 13)},
)

for width in (96, 300):
    chain(
        f"layer_norm/width_{width}",
        F.layer_norm,
        f32("n", "m", width),
        width,
        sizes={"n": (1, 90), "m": (3001, 3)},
    )


def test_matches_paddle(trial, references):
    trial.check(references)
