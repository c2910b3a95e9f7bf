"""A GPT-style decoder block, which extends a cache of keys and values."""

import paddle
from paddle import nn
from paddle.nn import functional as F


class Decoder(nn.Layer):
    def __init__(self, vocabulary, heads, depth):
        super().__init__()
        self.heads, self.depth = heads, depth
        width = heads * depth
        self.words = nn.Embedding(vocabulary, width)
        self.positions = nn.Embedding(128, width)
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.projection = nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 4 * width),
            nn.GELU(approximate=True),
            nn.Linear(4 * width, width),
        )
        self.final_norm = nn.LayerNorm(width)

    def forward(self, tokens, past_keys, past_values):
        past, new = paddle.shape(past_keys)[2], paddle.shape(tokens)[1]
        x = self.words(tokens) + self.positions(paddle.arange(past, past + new))

        qkv = self.qkv(self.norm(x)).reshape([0, 0, self.heads, 3 * self.depth])
        query, key, value = qkv.transpose([0, 2, 1, 3]).split(3, -1)
        keys = paddle.concat([past_keys, key], 2)
        values = paddle.concat([past_values, value], 2)
        scores = paddle.matmul(query, keys, transpose_y=True) * self.depth**-0.5
        future = paddle.triu(paddle.full([past + new, past + new], -1e4), 1)[past:]
        attended = paddle.matmul(F.softmax(scores + future), values)
        x = x + self.projection(attended.transpose([0, 2, 1, 3]).flatten(2))

        x = self.final_norm(x + self.mlp(x))
        return paddle.matmul(x, self.words.weight, transpose_y=True), keys, values
