"""Chains that the compiler fuses or lays out as a whole, and ones it must not."""

from math import nan

from harness import Cases, F, f32, paddle, weight

case = Cases()

IMAGE = f32("n", 8, "h", "w")
FILTER = weight(8, 8, 3, 3)
POINTWISE = weight(8, 8, 1, 1)
BIAS = weight(8)
NORM = [BIAS, BIAS.within(0.5, 1.5), BIAS.within(-2, 2), BIAS]


def conv(x, w, bias=None):
    return F.conv2d(x, w, bias, padding=w.shape[-1] // 2, groups=8 // w.shape[1])


def conv_norm_activation(x, w, norm, activation):
    return activation(F.batch_norm(conv(x, w), *norm))


for op in ("relu", "gelu", "sigmoid", "hardswish", "hardsigmoid", "tanh"):
    case(
        f"conv2d+batch_norm+{op}/block",
        conv_norm_activation,
        IMAGE,
        FILTER,
        NORM,
        getattr(F, op),
    )

case(
    "depthwise_conv2d+batch_norm+hardswish/block",
    conv_norm_activation,
    IMAGE,
    weight(8, 1, 3, 3),
    NORM,
    F.hardswish,
)
case(
    "conv2d+batch_norm+relu/filter_is_input",
    conv_norm_activation,
    IMAGE,
    f32(8, 8, 1, 1),
    NORM,
    F.relu,
)
case(
    "conv2d+batch_norm+add+relu/residual",
    lambda x, w, b, norm: F.relu(F.batch_norm(conv(x, w, b), *norm) + x),
    IMAGE,
    FILTER,
    BIAS,
    NORM,
)
case(
    "conv2d+relu+batch_norm/norm_last",
    lambda x, w, norm: F.batch_norm(F.relu(conv(x, w)), *norm),
    IMAGE,
    FILTER,
    NORM,
)
case(
    "batch_norm+conv2d/norm_before_padding",
    lambda x, w, norm: conv(F.batch_norm(x, *norm), w),
    IMAGE,
    FILTER,
    NORM,
)
case(
    "conv2d+relu/nan",
    lambda x, w: F.relu(conv(x, w)),
    IMAGE.containing(nan, nan),
    POINTWISE,
)
case(
    "conv2d+gelu/approximate",
    lambda x, w: F.gelu(conv(x, w), True),
    IMAGE.within(-1, 1),
    POINTWISE,
)
case(
    "conv2d+multiply+add/learned_affine",
    lambda x, w, a, b: a * F.hardswish(conv(x, w)) + b,
    IMAGE,
    FILTER,
    weight(1),
    weight(1),
)
case(
    "conv2d+scale/bias_before",
    lambda x, w: paddle.scale(conv(x, w), 2, 3, False),
    IMAGE,
    POINTWISE,
)
case(
    "conv2d+sigmoid+multiply/swish",
    lambda x, w: (y := conv(x, w)) * F.sigmoid(y),
    IMAGE,
    FILTER,
)
case("conv2d+subtract/on_the_right", lambda x, w: x - conv(x, w), IMAGE, FILTER)

case(
    "conv2d+add/broadcast_operand",
    lambda x, w, y: conv(x, w) + y,
    IMAGE,
    FILTER,
    f32("n", 8, 1, 1),
)
case(
    "conv2d+add/broadcast_result",
    lambda x, w, y: conv(x, w) + y,
    f32("n", 8, 1, 1),
    POINTWISE,
    IMAGE,
)
case(
    "conv2d+add/along_width",
    lambda x, w, y: conv(x, w) + y,
    f32("n", 8, 8, 8),
    FILTER,
    weight(8),
)
case(
    "conv2d+add/broadcast_at_run_time",
    lambda x, w, y: conv(x, w) + y,
    IMAGE,
    FILTER,
    f32("n", 8, "a", "b"),
    sizes={"h": (4, 4, 1), "w": (5, 5, 5), "a": (4, 1, 4), "b": (5, 1, 5)},
)
case(
    "conv2d+add/two_branches",
    lambda x, v, w: conv(x, v) + conv(x, w),
    IMAGE,
    FILTER,
    POINTWISE,
)
case(
    "conv2d+relu/both_are_outputs",
    lambda x, w: [y := conv(x, w), F.relu(y)],
    IMAGE,
    FILTER,
)
case(
    "conv2d+add/residual_is_read_later",
    lambda x, w: [conv(y := F.relu(x), w) + y, y * 2],
    IMAGE,
    FILTER,
)
case(
    "conv2d+batch_norm/shared_filter",
    lambda x, w, norm: conv(F.batch_norm(conv(x, w), *norm), w),
    IMAGE,
    FILTER,
    NORM,
)
case(
    "conv2d_transpose+batch_norm+relu/grouped",
    lambda x, w, b, norm: F.relu(
        F.batch_norm(F.conv2d_transpose(x, w, b, stride=2, groups=2), *norm)
    ),
    IMAGE,
    weight(8, 4, 2, 2),
    BIAS,
    NORM,
)


def squeeze_excite(x, w, reduce, restore, bias):
    x = conv(x, w)
    gate = F.relu(F.conv2d(F.adaptive_avg_pool2d(x, 1), reduce))
    return x * F.hardsigmoid(F.conv2d(gate, restore, bias))


case(
    "conv2d+pool2d+hardsigmoid+multiply/squeeze_excite",
    squeeze_excite,
    IMAGE.within(0, 2),
    FILTER,
    weight(3, 8, 1, 1),
    weight(8, 3, 1, 1),
    BIAS,
)


def pyramid(x, v, w):
    fine = conv(x, v)
    coarse = F.interpolate(conv(F.max_pool2d(fine, 2), w), scale_factor=2)
    return paddle.concat([fine + coarse, coarse], 1)


case(
    "pool2d+nearest_interp+add+concat/pyramid",
    pyramid,
    IMAGE,
    FILTER,
    POINTWISE,
    sizes={"h": (8, 4), "w": (6, 10)},
    bad_sizes={"h": 7},
    raises="add",
)


def classifier(x, w, dense, bias):
    features = F.adaptive_avg_pool2d(conv(x, w), [2, 2]).flatten(1)
    return F.softmax(paddle.matmul(features, dense) + bias)


case(
    "conv2d+flatten+matmul+softmax/classifier",
    classifier,
    IMAGE,
    FILTER,
    weight(32, 5),
    weight(5),
)
case(
    "conv2d+mean+softmax/axes_follow_layout",
    lambda x, w: [(y := conv(x, w)).mean(2), F.softmax(y, 1)],
    f32("n", 8, 8, 8),
    POINTWISE,
)
case(
    "transpose+conv2d/own_transposes",
    lambda x, w: conv(x.transpose([0, 3, 1, 2]), w).transpose([0, 2, 3, 1]),
    f32("n", 8, 8, 8),
    FILTER,
)


def attention(q, k, v):
    return paddle.matmul(F.softmax(paddle.matmul(q, k, transpose_y=True) * 0.35), v)


case(
    "matmul+scale+softmax/attention",
    attention,
    f32("n", "m", 8),
    f32("n", "k", 8),
    f32("n", "k", 5),
)
case(
    "matmul+add+gelu/dense_residual",
    lambda x, w, b: F.gelu(paddle.matmul(x, w) + b) + x,
    f32("n", "m", 19),
    weight(19, 19),
    weight(19),
)
case(
    "matmul+add/row_bias",
    lambda x, w, b: paddle.matmul(x, w) + b,
    f32(8, 8),
    weight(8, 8),
    weight(8, 1),
)


def layer_norm(x):
    centred = x - x.mean(-1, keepdim=True)
    return centred / paddle.sqrt((centred * centred).mean(-1, keepdim=True) + 1e-5)


case("mean+subtract+sqrt+divide/layer_norm", layer_norm, f32("n", "m", "k"))
case(
    "multiply+exp+sum/into_reduction",
    lambda x, y: paddle.exp(x * y).sum(-1),
    f32("m", "k"),
    f32("k"),
)
case(
    "transpose+relu+max/into_reduction",
    lambda x: F.relu(x.transpose([2, 0, 1])).max(1),
    f32("n", "m", "k"),
)
case("sum+max/two_reductions", lambda x: x.sum(0).max(-1), f32("n", "m", "k"))
case(
    "exp+erf+tanh/diamond",
    lambda x: paddle.erf(y := paddle.exp(x)) - paddle.tanh(y),
    f32("n", "k"),
)
case("relu/same_output_twice", lambda x: [y := F.relu(x), y], f32("n", "k"))


def widen_then_narrow(x, w, norm, narrow):
    return F.conv2d(F.batch_norm(F.conv2d(x, w, stride=2, padding=1), *norm), narrow)


case(
    "conv2d+batch_norm/merged_with_pointwise",
    widen_then_narrow,
    IMAGE,
    FILTER,
    NORM,
    weight(3, 8, 1, 1),
)


def test_matches_paddle(trial, references):
    trial.check(references)
