"""Non-maximum suppression."""

from harness import C, Cases, f32, f64, given, paddle

case = Cases()


def as_boxes(x):
    """Boxes of which many overlap, and a few are inside out."""
    return paddle.concat([x[..., :2], x[..., :2] + x[..., 2:] + 1.8], -1)


def nms(x, threshold):
    return C.nms(as_boxes(x), threshold)


case("nms/boxes", nms, f32("a", 4), 0.2, sizes={"a": (90, 1)})
case("nms/float64", nms, f64(40, 4), 0.0, modes=("static",))


def multiclass_nms(
    x,
    scores,
    counts=None,
    score_threshold=0.0,
    top_k=(-1, -1),
    normalized=True,
    eta=1.0,
    background=-1,
):
    threshold = 0.3 if eta == 1 else 0.9
    return C.multiclass_nms3(
        as_boxes(x),
        scores,
        counts,
        score_threshold,
        *top_k,
        threshold,
        normalized,
        eta,
        background,
    )


BOXES = {"a": (60, 7)}
SHARED = (f32("n", "a", 4), f32("n", 3, "a"))
case("multiclass_nms3/no_limits", multiclass_nms, *SHARED, sizes=BOXES)
case(
    "multiclass_nms3/every_attribute",
    multiclass_nms,
    *SHARED,
    top_k=(12, 15),
    normalized=False,
    eta=0.8,
    background=1,
    sizes=BOXES,
    modes=("dynamic",),
)
case(
    "multiclass_nms3/equal_scores",
    lambda x, scores: multiclass_nms(x, scores.floor(), top_k=(9, 11)),
    f64(2, 40, 4),
    f64(2, 4, 40).within(0, 4),
    modes=("static",),
)
case(
    "multiclass_nms3/nothing_found",
    multiclass_nms,
    *SHARED,
    score_threshold=5.0,
    sizes=BOXES,
    modes=("dynamic",),
)
case(
    "multiclass_nms3/boxes_for_each_class",
    multiclass_nms,
    f32(40, "c", 4),
    f32(40, "c"),
    given("int32", [25, 0, 15], [1, 30, 9]),
    top_k=(10, 14),
    modes=("dynamic",),
)


def matrix_nms(x, scores, top_k, gaussian, background, normalized):
    return C.matrix_nms(
        as_boxes(x), scores, 0.1, *top_k, 0.5, gaussian, 1.5, background, normalized
    )


case("matrix_nms/linear", matrix_nms, *SHARED, (-1, -1), False, -1, True, sizes=BOXES)
case(
    "matrix_nms/gaussian",
    matrix_nms,
    f64(2, 50, 4),
    f64(2, 3, 50),
    (12, 15),
    True,
    0,
    False,
    modes=("static",),
)


def suppress_polygons(x, scores):
    """Each polygon is a dented square, and some go round the other way."""
    centres, turn = x[..., None, :2], x[..., None, 2:3].sign()
    corners = x.shape[-1] - 3
    angles = turn * (paddle.arange(corners, dtype=x.dtype) * (6.283 / corners))[:, None]
    rays = paddle.concat([angles.cos(), angles.sin()], -1)
    polygons = centres + rays * (x[..., 3:, None].abs() + 0.5)
    return C.multiclass_nms3(
        polygons.flatten(2), scores, None, 0.0, -1, -1, 0.3, True, 1.0, -1
    )


case("multiclass_nms3/quadrilaterals", suppress_polygons, f32(2, 40, 7), f32(2, 3, 40))
case("multiclass_nms3/octagons", suppress_polygons, f32(1, 40, 11), f32(1, 2, 40))


def test_matches_paddle(trial, references):
    trial.check(references)
