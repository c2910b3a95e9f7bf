"""Convolutions with enough channels for Winograd's method, in each of its tiles."""

from harness import Cases, F, f32, weight

case = Cases()
SIZES = {"n": (2, 1, 3), "h": (17, 9, 12), "w": (26, 9, 35)}
WINDOWS = [(3, 3), (5, 5), (7, 7), (9, 9), (4, 4), (1, 7), (5, 3)]

for height, width in WINDOWS:
    case(
        f"conv2d/winograd_{height}x{width}",
        F.conv2d,
        f32("n", 40, "h", "w"),
        weight(36, 40, height, width),
        weight(36),
        padding=[height // 2, 0, 1, width],
        sizes=SIZES,
        modes=("dynamic",),
    )
case(
    "conv2d/winograd_without_padding",
    F.conv2d,
    f32(2, 32, 13, 22),
    weight(32, 32, 3, 3),
    modes=("static",),
)
case(
    "conv2d/winograd_with_few_tiles_and_many_weights",
    F.conv2d,
    f32("n", 192, 7, 7).within(0, 1),
    weight(192, 192, 3, 3),
    padding=1,
    modes=("dynamic",),
)


def test_matches_paddle(trial, references):
    trial.check(references)
