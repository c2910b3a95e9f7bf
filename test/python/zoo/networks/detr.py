"""A detection head in the manner of RT-DETR.

It picks the most confident cells of a pyramid as queries, refines their boxes with
deformable attention, and returns the best pairs of a box and a class.
"""

import paddle
from paddle import nn
from paddle.nn import functional as F

WIDTH, HEADS, LEVELS, POINTS = 64, 4, 2, 4
CLASSES, QUERIES, DETECTIONS = 5, 12, 8


def cell_anchors(level, side):
    """A box round each cell of a feature map, as the logits of (x, y, w, h)."""
    rows, columns = (paddle.shape(level)[axis] for axis in (2, 3))
    y, x = paddle.meshgrid(
        *((paddle.arange(n).astype("float32") + 0.5) / n for n in (rows, columns))
    )
    centres = paddle.stack([x, y], -1).reshape([1, -1, 2])
    boxes = paddle.concat([centres, paddle.ones_like(centres) * side], -1)
    return paddle.log(boxes / (1 - boxes))


def pick(rows, indices):
    """For each picture, the rows with these indices."""
    pictures = paddle.arange(paddle.shape(indices)[0]).unsqueeze(-1)
    pictures = paddle.tile(pictures, [1, indices.shape[1]])
    return paddle.gather_nd(rows, paddle.stack([pictures, indices], -1))


class DeformableAttention(nn.Layer):
    def __init__(self):
        super().__init__()
        self.offsets = nn.Linear(WIDTH, HEADS * LEVELS * POINTS * 2)
        self.shares = nn.Linear(WIDTH, HEADS * LEVELS * POINTS)
        self.values = nn.Conv2D(WIDTH, WIDTH, 1)
        self.projection = nn.Linear(WIDTH, WIDTH)

    def forward(self, queries, boxes, levels):
        offsets = self.offsets(queries).reshape([0, 0, HEADS, LEVELS, POINTS, 2])
        centres, sizes = boxes.unsqueeze([2, 3, 4]).split(2, -1)
        grids = 2 * (centres + offsets * sizes / POINTS) - 1
        samples = [
            F.grid_sample(
                self.values(level).reshape([-1, WIDTH // HEADS, *level.shape[2:]]),
                grids[:, :, :, index].transpose([0, 2, 1, 3, 4]).flatten(0, 1),
                align_corners=False,
            )
            for index, level in enumerate(levels)
        ]
        shares = F.softmax(self.shares(queries).reshape([0, 0, HEADS, -1]))
        shares = shares.transpose([0, 2, 1, 3]).flatten(0, 1).unsqueeze(1)
        mixed = (paddle.stack(samples, -2).flatten(-2) * shares).sum(-1)
        return self.projection(mixed.reshape([-1, WIDTH, QUERIES]).transpose([0, 2, 1]))


class Detector(nn.Layer):
    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(nn.Conv2D(3, WIDTH, 8, stride=8), nn.Silu())
        self.coarse = nn.Conv2D(WIDTH, WIDTH, 3, stride=2, padding=1)
        self.proposal_scores = nn.Linear(WIDTH, CLASSES)
        self.proposal_boxes = nn.Linear(WIDTH, 4)
        self.self_attention = nn.MultiHeadAttention(WIDTH, HEADS)
        self.cross_attention = DeformableAttention()
        self.norms = nn.LayerList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.scores = nn.Linear(WIDTH, CLASSES)
        self.corrections = nn.Linear(WIDTH, 4)

    def forward(self, x, picture_sizes):
        fine = self.fine(x)
        levels = [fine, self.coarse(fine)]
        cells = paddle.concat([level.flatten(2) for level in levels], 2)
        cells = cells.transpose([0, 2, 1])
        anchors = [cell_anchors(level, 0.1 * 2**i) for i, level in enumerate(levels)]
        proposals = self.proposal_boxes(cells) + paddle.concat(anchors, 1)
        _, best = paddle.topk(self.proposal_scores(cells).max(-1), QUERIES)
        queries, logits = pick(cells, best), pick(proposals, best)

        queries = self.norms[0](queries + self.self_attention(queries))
        attended = self.cross_attention(queries, F.sigmoid(logits), levels)
        queries = self.norms[1](queries + attended)

        centres, sizes = F.sigmoid(logits + self.corrections(queries)).split(2, -1)
        corners = paddle.concat([centres - sizes / 2, centres + sizes / 2], -1)
        corners = corners * picture_sizes.flip(1).tile([1, 2]).unsqueeze(1)
        scores = F.sigmoid(self.scores(queries)).flatten(1)
        scores, pairs = paddle.topk(scores, DETECTIONS)
        return pick(corners, pairs // CLASSES), scores, pairs % CLASSES
