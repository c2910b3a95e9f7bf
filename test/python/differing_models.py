"""Models on which PdOp and Paddle differ, as docs/differences.md says."""

from math import nan

from harness import Cases, F, f32, paddle, weight

case = Cases()
STATIC = {"modes": ("static",)}


def clipped_by_paddle(x):
    """Paddle's log_softmax stops at -64."""
    first, second = paddle.unbind(paddle.tanh(x) * 100)
    # This op overwrites its operand, which must be compared as it was before.
    rectified = paddle._C_ops.relu_(first)
    logarithms = F.log_softmax(rectified + second)
    logarithms.get_defining_op().set_str_attr("struct_name", "/Head/")
    return logarithms + 1, paddle.exp(x)


def wrong_only_if_fused(x, kernel):
    """As oneDNN's post-op, hardsigmoid turns NaN into 1."""
    return F.hardsigmoid(F.conv2d(x * 2, kernel)).transpose([0, 1, 3, 2])


case("log_softmax/clipped", clipped_by_paddle, f32(2, 3, 9), **STATIC)
case(
    "hardsigmoid/fused",
    wrong_only_if_fused,
    f32(1, 8, 4, 4).containing(nan),
    weight(8, 8, 1, 1),
    **STATIC,
)
