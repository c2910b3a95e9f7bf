"""A ResNet for video, whose blocks shift some channels between frames."""

from paddle import nn
from paddle.nn import functional as F
from paddle.vision.models import resnet18


class Shift(nn.Layer):
    def __init__(self, frames):
        super().__init__()
        self.frames = frames

    def forward(self, x):
        return F.temporal_shift(x, self.frames, 1 / 8)


class TsmResNet(nn.Layer):
    def __init__(self, frames):
        super().__init__()
        self.frames = frames
        net = self.backbone = resnet18(num_classes=0)
        for stage in (net.layer1, net.layer2, net.layer3, net.layer4):
            for block in stage:
                block.conv1 = nn.Sequential(Shift(frames), block.conv1)
        self.head = nn.Linear(512, 400)

    def forward(self, clips):
        features = self.backbone(clips.flatten(0, 1))
        return self.head(features.reshape([-1, self.frames, 512]).mean(1))
