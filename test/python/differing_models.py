"""Models on which PdOp and Paddle differ, as docs/differences.md says."""

from harness import Cases, f32, paddle, weight

case = Cases()
STATIC = {"modes": ("static",)}


def drifts_in_paddle(x):
    first, second = paddle.unbind(paddle.tanh(x))
    # This op overwrites its operand, which must be compared as it was before.
    rectified = paddle._C_ops.relu_(first)
    totals = paddle.cumsum(rectified + second, axis=1)
    totals.get_defining_op().set_str_attr("struct_name", "/Head/")
    return totals + 1, paddle.exp(x)


def differs_only_if_fused(x, matrix):
    """Paddle's sum loses the product, and ours merges the two shifts."""
    return (x * 2 @ matrix + 1e8 - 1e8).transpose([1, 0])


case("cumsum/drifts", drifts_in_paddle, f32(2, 1, 200_000).within(1, 1), **STATIC)
case("matmul+scale/fused", differs_only_if_fused, f32(4, 8), weight(8, 8), **STATIC)
