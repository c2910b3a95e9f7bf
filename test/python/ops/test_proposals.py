"""The stages of a region proposal network."""

from harness import C, Cases, f32, f64, given, paddle

case = Cases()


def as_boxes(x, size):
    corners = x[..., :2] * 10 + 20
    return paddle.concat([corners, corners + (x[..., 2:] + 2.1) ** 2 * size], -1)


def propose(scores, deltas, sizes, anchors, variances, **options):
    return paddle.vision.ops.generate_proposals(
        scores,
        deltas,
        sizes,
        as_boxes(anchors, 2),
        variances,
        return_rois_num=True,
        **options,
    )


def network(kind):
    return (
        kind("n", 3, "h", 4),
        kind("n", 12, "h", 4),
        kind("n", 2).within(30, 60),
        kind("h", 4, 3, 4),
        kind("h", 4, 3, 4).within(0.1, 3),
    )


case("generate_proposals/no_limits", propose, *network(f32), post_nms_top_n=-1)
case(
    "generate_proposals/every_attribute",
    propose,
    *network(f64),
    pre_nms_top_n=40,
    post_nms_top_n=12,
    nms_thresh=0.9,
    min_size=4.0,
    eta=0.9,
    pixel_offset=True,
    modes=("dynamic",),
)
for name, options in {"all": {"nms_thresh": 0.0}, "none": {"min_size": 99.0}}.items():
    case(
        f"generate_proposals/keeps_{name}",
        propose,
        *network(f32),
        modes=("dynamic",),
        **options,
    )


def distribute(x, counts, pixel_offset):
    boxes, places, shares = paddle.vision.ops.distribute_fpn_proposals(
        as_boxes(x, 20), 2, 6, 4, 224, pixel_offset, counts
    )
    return *boxes, places, *shares


for offset in False, True:
    case(
        f"distribute_fpn_proposals/offset_{offset}",
        distribute,
        f32(30, 4),
        given("int32", [10, 0, 20], [1, 28, 1]),
        offset,
    )


def collect(first, second, counts, limit):
    levels = [first, second]
    boxes, scores = [x[:, :4] for x in levels], [x[:, 4:] for x in levels]
    return C.collect_fpn_proposals(boxes, scores, [counts[0], counts[1]], limit)


for limit in 20, 100:
    case(
        f"collect_fpn_proposals/best_{limit}",
        collect,
        f32(20, 5),
        f32(12, 5),
        given("int32", [[8, 12], [7, 5]], [[10, 10], [3, 9]]),
        limit,
    )


def test_matches_paddle(trial, references):
    trial.check(references)
