"""CRNN: convolutions turn a line of text into columns, which an LSTM reads."""

from paddle import nn
from paddle.nn import functional as F


class Crnn(nn.Layer):
    def __init__(self, hidden=48, characters=97):
        super().__init__()
        layers = []
        # Together these take 32 rows to one, and four columns to one.
        stages = [(3, 32, 2), (32, 64, 2), (64, 96, (2, 1)), (96, 128, (4, 1))]
        for inputs, outputs, window in stages:
            layers += [
                nn.Conv2D(inputs, outputs, 3, padding=1),
                nn.BatchNorm2D(outputs),
                nn.ReLU(),
                nn.MaxPool2D(window),
            ]
        self.features = nn.Sequential(*layers)
        self.lstm = nn.LSTM(128, hidden, num_layers=2, direction="bidirect")
        self.head = nn.Linear(2 * hidden, characters)

    def forward(self, x):
        columns = self.features(x).squeeze(2).transpose([0, 2, 1])
        return F.softmax(self.head(self.lstm(columns)[0]))
