"""U-Net, with bilinear upsampling to the size of each skip connection."""

from itertools import pairwise

import paddle
from paddle import nn
from paddle.nn import functional as F


def two_convolutions(inputs, outputs):
    layers = []
    for channels in (inputs, outputs):
        convolution = nn.Conv2D(channels, outputs, 3, padding=1)
        layers += [convolution, nn.BatchNorm2D(outputs), nn.ReLU()]
    return nn.Sequential(*layers)


class UNet(nn.Layer):
    def __init__(self, widths=(16, 32, 64, 128), classes=4):
        super().__init__()
        steps = list(pairwise(widths))
        self.stem = two_convolutions(3, widths[0])
        self.down = nn.LayerList(two_convolutions(a, b) for a, b in steps)
        self.up = nn.LayerList(two_convolutions(a + b, a) for a, b in steps[::-1])
        self.head = nn.Conv2D(widths[0], classes, 1)

    def forward(self, x):
        x = self.stem(x)
        skips = []
        for stage in self.down:
            skips.append(x)
            x = stage(F.max_pool2d(x, 2))
        for stage in self.up:
            skip = skips.pop()
            x = F.interpolate(x, paddle.shape(skip)[2:], mode="bilinear")
            x = stage(paddle.concat([skip, x], 1))
        return F.softmax(self.head(x), 1)
