"""Rounding to a few bits, and back."""

from harness import C, Cases, f32, given, paddle, weight

case = Cases(floor=0)

# Halves of a step, when the scale is 127 or 7.
HALVES = f32("n", 4, "k").within(-150, 150).containing(0.5, 1.5, 2.5, -0.5, -127.5)
SCALES = weight(4).within(0.5, 2)


def linear(name, x, scale, axis=-1, bits=8, round_type=0, observes=False):
    greatest = 2 ** (bits - 1) - 1
    settings = (axis, bits, -greatest - 1, greatest, round_type, True, observes)
    zero = paddle.zeros_like(scale)
    return getattr(C, name)(x, scale, zero, zero, zero, *settings)[0]


for round_type in 0, 1:
    for bits, scale in (8, 127), (4, 7):
        case(
            f"quantize_linear/round_{round_type}_to_{bits}_bits",
            linear,
            "quantize_linear",
            HALVES,
            given("float32", [scale], [1.7], [0]),
            bits=bits,
            round_type=round_type,
        )
case("quantize_linear/rows", linear, "quantize_linear", f32(4, "k"), SCALES, 0)
case("quantize_linear/columns", linear, "quantize_linear", f32("n", 4), SCALES, 1)
# Paddle 3's executor quantises in place of dequantising, so that is left to Paddle 2.
for name in "quantize_linear", "dequantize_linear":
    case(f"{name}/observer", linear, name, f32("n", 4), weight(1), observes=True)

for name in "fake_quantize_abs_max", "fake_quantize_dequantize_abs_max":
    case(f"{name}/six_bits", getattr(C, name), f32("n", "k"), 6, 1)
case(
    "fake_channel_wise_quantize_dequantize_abs_max/columns",
    C.fake_channel_wise_quantize_dequantize_abs_max,
    f32("n", 4),
    *(8, 1, 1),
)


def trained(name, x, scale):
    return getattr(C, name)(x, scale, None, None, 0.9, 8, True, 1)[0]


for step in "quantize", "quantize_dequantize":
    name = f"fake_{step}_moving_average_abs_max"
    case(f"{name}/trained", trained, name, HALVES, given("float32", [127], [60.3]))


def test_matches_paddle(trial, references):
    trial.check(references)
