"""Swin Transformer: attention within windows, which every second block shifts."""

import numpy as np
import paddle
from paddle import nn
from paddle.nn import functional as F

WINDOW = 7
TOKENS = WINDOW * WINDOW


def to_windows(x, side, width):
    """From [batch, side, side, width] to [batch x windows, TOKENS, width]."""
    across = side // WINDOW
    x = x.reshape([-1, across, WINDOW, across, WINDOW, width])
    return x.transpose([0, 1, 3, 2, 4, 5]).reshape([-1, TOKENS, width])


def from_windows(x, side, width):
    across = side // WINDOW
    x = x.reshape([-1, across, across, WINDOW, WINDOW, width])
    return x.transpose([0, 1, 3, 2, 4, 5]).reshape([-1, side, side, width])


def relative_positions():
    """For each pair of tokens in a window, the row of the table of biases."""
    rows, columns = np.divmod(np.arange(TOKENS), WINDOW)
    down, right = (a[:, None] - a + WINDOW - 1 for a in (rows, columns))
    return paddle.to_tensor((down * (2 * WINDOW - 1) + right).ravel())


def shift_mask(side, shift):
    """Separates the tokens that share a window only because the shift wraps round."""
    band = np.digitize(np.arange(side), [side - WINDOW, side - shift])
    regions = paddle.to_tensor(3 * band[:, None] + band)
    regions = to_windows(regions, side, 1)
    return -100 * (regions != regions.transpose([0, 2, 1])).astype("float32")


class WindowAttention(nn.Layer):
    def __init__(self, width, heads):
        super().__init__()
        self.width, self.heads = width, heads
        self.qkv = nn.Linear(width, 3 * width)
        self.projection = nn.Linear(width, width)
        self.biases = self.create_parameter([(2 * WINDOW - 1) ** 2, heads])
        self.register_buffer("positions", relative_positions())

    def forward(self, x, mask):
        heads, depth = self.heads, self.width // self.heads
        qkv = self.qkv(x).reshape([-1, TOKENS, 3, heads, depth])
        qkv = qkv.transpose([2, 0, 3, 1, 4])
        scores = paddle.matmul(qkv[0] * depth**-0.5, qkv[1].transpose([0, 1, 3, 2]))
        bias = paddle.index_select(self.biases, self.positions)
        bias = bias.reshape([TOKENS, TOKENS, heads]).transpose([2, 0, 1])
        scores = scores + bias.unsqueeze(0)
        if mask is not None:
            scores = scores.reshape([-1, mask.shape[0], heads, TOKENS, TOKENS])
            scores = scores + mask.unsqueeze(1).unsqueeze(0)
            scores = scores.reshape([-1, heads, TOKENS, TOKENS])
        x = paddle.matmul(F.softmax(scores), qkv[2]).transpose([0, 2, 1, 3])
        return self.projection(x.reshape([-1, TOKENS, self.width]))


class Block(nn.Layer):
    def __init__(self, side, width, heads, shift):
        super().__init__()
        self.side, self.width, self.shift = side, width, shift
        self.norm = nn.LayerNorm(width)
        self.attention = WindowAttention(width, heads)
        self.register_buffer("mask", shift_mask(side, shift) if shift else None)
        self.mlp = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 4 * width),
            nn.GELU(),
            nn.Linear(4 * width, width),
        )

    def forward(self, x):
        side, width, shift = self.side, self.width, self.shift
        y = self.norm(x).reshape([-1, side, side, width])
        if shift:
            y = paddle.roll(y, (-shift, -shift), (1, 2))
        y = self.attention(to_windows(y, side, width), self.mask)
        y = from_windows(y, side, width)
        if shift:
            y = paddle.roll(y, (shift, shift), (1, 2))
        x = x + y.reshape([-1, side * side, width])
        return x + self.mlp(x)


class PatchMerging(nn.Layer):
    def __init__(self, side, width):
        super().__init__()
        self.side, self.width = side, width
        self.norm = nn.LayerNorm(4 * width)
        self.reduction = nn.Linear(4 * width, 2 * width, bias_attr=False)

    def forward(self, x):
        x = x.reshape([-1, self.side, self.side, self.width])
        corners = [x[:, row::2, column::2] for column in (0, 1) for row in (0, 1)]
        x = paddle.concat(corners, -1).reshape([-1, self.side**2 // 4, 4 * self.width])
        return self.reduction(self.norm(x))


class Swin(nn.Layer):
    """The defaults are Swin-T's."""

    def __init__(self, size=224, width=96, depths=(2, 2, 6, 2), classes=1000):
        super().__init__()
        self.patches = nn.Conv2D(3, width, 4, stride=4)
        side = size // 4
        layers = [nn.LayerNorm(width)]
        for stage, depth in enumerate(depths):
            if stage:
                layers.append(PatchMerging(side, width))
                side, width = side // 2, width * 2
            for index in range(depth):
                shift = WINDOW // 2 if index % 2 and side > WINDOW else 0
                layers.append(Block(side, width, width // 32, shift))
        self.stages = nn.Sequential(*layers, nn.LayerNorm(width))
        self.head = nn.Linear(width, classes)

    def forward(self, x):
        x = self.patches(x).flatten(2).transpose([0, 2, 1])
        return self.head(self.stages(x).mean(1))
