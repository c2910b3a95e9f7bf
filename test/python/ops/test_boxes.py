"""Making, decoding and sampling boxes."""

from harness import C, Cases, f32, f64, given, i32, paddle

case = Cases()

ANCHORS = [10, 13, 33, 23]
IMAGE_SIZES = i32("n", 2).within(200, 400)
case(
    "yolo_box/clipped",
    paddle.vision.ops.yolo_box,
    f32("n", 16, "h", "w"),
    IMAGE_SIZES,
    ANCHORS,
    3,
    0.3,
    8,
)
case(
    "yolo_box/iou_aware",
    paddle.vision.ops.yolo_box,
    f32("n", 14, 3, 5),
    IMAGE_SIZES,
    ANCHORS,
    1,
    0.4,
    16,
    clip_bbox=False,
    scale_x_y=1.2,
    iou_aware=True,
    iou_aware_factor=0.3,
    modes=("dynamic",),
)

case(
    "prior_box/flipped_and_clipped",
    paddle.vision.ops.prior_box,
    f32(1, 2, "h", "w"),
    f32(1, 3, 40, "k"),
    [4.0, 9.0],
    [8.0, 15.0],
    [2.0, 1.0, 0.5, 3.0],
    flip=True,
    clip=True,
)
case(
    "prior_box/given_steps",
    paddle.vision.ops.prior_box,
    f32(1, 2, 3, 4),
    f32(1, 3, 30, 20),
    [4.0],
    [8.0],
    [2.0],
    steps=[5.0, 7.0],
    offset=0.25,
    min_max_aspect_ratios_order=True,
    modes=("static",),
)


def spread(boxes):
    return paddle.concat([boxes[..., :2], boxes[..., 2:] + 5], -1)


def code(kind, priors, units, target, normalized=True, axis=0, variance=()):
    kind += "_center_size"
    return C.box_coder(
        spread(priors), units, target, kind, normalized, axis, list(variance)
    )


UNITS = f32("m", 4).within(0.1, 0.5)
case(
    "box_coder/encode",
    lambda priors, units, boxes: [
        code("encode", priors, units, spread(boxes)),
        code(
            "encode", priors, None, spread(boxes), False, variance=(0.1, 0.2, 0.3, 0.4)
        ),
    ],
    f32("m", 4),
    UNITS,
    f32("k", 4),
)
case(
    "box_coder/decode",
    lambda priors, units, offsets: [
        code("decode", priors, None, offsets, variance=(0.1, 0.2, 0.3, 0.4)),
        code("decode", priors, None, offsets, False),
        code("decode", priors, units, offsets.transpose([1, 0, 2]), axis=1),
    ],
    f32("m", 4),
    UNITS,
    f32("k", "m", 4),
)


def roi_align(x, boxes, counts, *arguments, **options):
    boxes = paddle.concat([boxes[:, :2], boxes[:, :2] + boxes[:, 2:] + 3.2], -1)
    return paddle.vision.ops.roi_align(x, boxes, counts, *arguments, **options)


case(
    "roi_align/adaptive",
    roi_align,
    f32(3, "c", "h", "w"),
    f32(6, 4).within(-3, 9),
    given("int32", [4, 0, 2], [1, 2, 3]),
    (2, 3),
)
case(
    "roi_align/two_samples",
    roi_align,
    f64(1, 2, 5, 6),
    f64(9, 4).within(-3, 9),
    given("int32", [9]),
    3,
    spatial_scale=0.5,
    sampling_ratio=2,
    aligned=False,
    modes=("static",),
)


def pool_boxes(pool, x, boxes, counts, *arguments):
    boxes = paddle.concat([boxes[:, :2] * 3, boxes[:, :2] * 3 + boxes[:, 2:] * 4], -1)
    return pool(x, boxes + 5, counts, *arguments)


case(
    "roi_pool/maxima_and_places",
    lambda *operands: pool_boxes(C.roi_pool, *operands, 3, 2, 0.7),
    f32(3, "c", "h", "w"),
    f32(9, 4).within(-2, 3),
    given("int32", [4, 0, 5], [1, 7, 1]),
)
case(
    "psroi_pool/means",
    lambda *operands: pool_boxes(paddle.vision.ops.psroi_pool, *operands, (3, 2), 0.7),
    f32(2, 12, "h", "w"),
    f32(9, 4).within(-2, 3),
    given("int32", [4, 5], [9, 0]),
    modes=("static", "constant"),
)
case(
    "yolo_box/float64",
    paddle.vision.ops.yolo_box,
    f64("n", 16, 3, 4),
    i32("n", 2).within(60, 90),
    [10, 13, 16, 30],
    3,
    0.3,
    8,
)


def test_matches_paddle(trial, references):
    trial.check(references)
