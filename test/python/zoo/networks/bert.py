"""A BERT-style encoder, for padded sentences of any length up to 512."""

import paddle
from paddle import nn


class Bert(nn.Layer):
    def __init__(self, vocabulary, width, layers):
        super().__init__()
        self.words = nn.Embedding(vocabulary, width, padding_idx=0)
        self.positions = nn.Embedding(512, width)
        self.segments = nn.Embedding(2, width)
        self.norm = nn.LayerNorm(width, epsilon=1e-12)
        layer = nn.TransformerEncoderLayer(
            width, width // 64, 4 * width, activation="gelu"
        )
        self.encoder = nn.TransformerEncoder(layer, layers)
        self.pooler = nn.Linear(width, width)

    def forward(self, tokens, mask):
        positions = paddle.arange(paddle.shape(tokens)[1], dtype="int64")
        x = self.words(tokens) + self.positions(positions)
        x = self.norm(x + self.segments(paddle.zeros_like(tokens)))
        penalty = (1 - mask.unsqueeze([1, 2]).astype("float32")) * -1e4
        x = self.encoder(x, penalty)
        return x, paddle.tanh(self.pooler(x[:, 0]))
