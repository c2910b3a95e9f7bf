"""Vision Transformer, with a class token and a fused projection for attention."""

import paddle
from paddle import nn
from paddle.nn import functional as F


class Block(nn.Layer):
    def __init__(self, width, heads):
        super().__init__()
        self.heads, self.depth = heads, width // heads
        self.norm = nn.LayerNorm(width, epsilon=1e-6)
        self.qkv = nn.Linear(width, 3 * width)
        self.projection = nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.LayerNorm(width, epsilon=1e-6),
            nn.Linear(width, 4 * width),
            nn.GELU(),
            nn.Linear(4 * width, width),
        )

    def forward(self, x):
        qkv = self.qkv(self.norm(x)).reshape([0, 0, 3, self.heads, self.depth])
        query, key, value = qkv.unbind(2)
        scores = paddle.einsum("bqhd,bkhd->bhqk", query, key) * self.depth**-0.5
        attended = paddle.einsum("bhqk,bkhd->bqhd", F.softmax(scores), value)
        x = x + self.projection(attended.flatten(2))
        return x + self.mlp(x)


class ViT(nn.Layer):
    def __init__(self, size, width, layers):
        super().__init__()
        self.patches = nn.Conv2D(3, width, 16, stride=16)
        self.token = self.create_parameter([1, 1, width])
        self.positions = self.create_parameter([1, (size // 16) ** 2 + 1, width])
        blocks = [Block(width, width // 64) for _ in range(layers)]
        self.blocks = nn.Sequential(*blocks, nn.LayerNorm(width, epsilon=1e-6))
        self.head = nn.Linear(width, 1000)

    def forward(self, x):
        x = self.patches(x).flatten(2).transpose([0, 2, 1])
        token = self.token.expand([paddle.shape(x)[0], -1, -1])
        x = paddle.concat([token, x], 1) + self.positions
        return self.head(self.blocks(x)[:, 0])
