"""Ops and attributes that only older exports have, or that no other case reaches."""

from harness import Cases, F, converted, f32, given, i32, i64, paddle, tensor, weight

case = Cases()

UNREAD = {"Mean", "MidOut", "Norm", "Variance", "XShape"}


def raw(op, slots, results="Out", dtype="float32", **attributes):
    """A function that appends one op as it is, with an argument for each slot."""

    def append(*arguments):
        helper = paddle.base.layer_helper.LayerHelper(op)
        outputs = {
            slot: helper.create_variable_for_type_inference(dtype)
            for slot in results.split()
        }
        inputs = dict(zip(slots.split(), arguments, strict=True))
        helper.append_op(type=op, inputs=inputs, outputs=outputs, attrs=attributes)
        return [value for slot, value in outputs.items() if slot not in UNREAD]

    return append


PICTURES = f32("n", 4, "h", "w")

for axis, shape in (1, (4,)), (0, ("n", 4)), (2, ("h", "w")):
    add = raw("elementwise_add", "X Y", axis=axis)
    case(f"elementwise_add/axis_{axis}", add, PICTURES, f32(*shape))
case(
    "matmul/scaled",
    raw("matmul", "X Y", transpose_Y=True, alpha=0.25),
    f32("n", "m", 8),
    f32("n", 5, 8),
)
case("mul/flattening", raw("mul", "X Y"), f32("n", 3, 4), weight(12, 5))
case("mul/rows", raw("mul", "X Y", x_num_col_dims=2), f32("n", "m", 4), weight(4, 5))
case("flatten2/matrix", raw("flatten2", "X", "Out XShape", axis=2), PICTURES)
case("shuffle_channel/groups", raw("shuffle_channel", "X", group=2), PICTURES)
case("pow/factor", raw("pow", "X", factor=3.0), PICTURES)
case("mean/all", raw("mean", "X"), PICTURES.within(1, 2))
case("share_data/same", raw("share_data", "X"), PICTURES)
case(
    "fill_constant_batch_size_like/rows",
    raw("fill_constant_batch_size_like", "Input", shape=[-1, 3], value=2.5),
    PICTURES,
)
case(
    "strided_slice/decreasing",
    raw(
        "strided_slice",
        "Input",
        axes=[1, 3],
        starts=[2, 0],
        ends=[3, 8],
        strides=[1, 2],
        infer_flags=[1, 1],
        decrease_axis=[1],
    ),
    PICTURES,
)
for method in "nearest", "bilinear":
    for corners in False, True:
        settings = {"interp_method": method, "align_corners": corners, "align_mode": 0}
        op = f"{method}_interp"
        case(f"{op}/scale_{corners}", raw(op, "X", scale=3.0, **settings), PICTURES)
        case(
            f"{op}/size_{corners}",
            raw(op, "X OutSize", scale=2.0, **settings),
            PICTURES,
            given("int32", [9, 5], [4, 20]),
        )

for op in "equal", "not_equal", "greater_equal", "less_equal":
    case(
        f"{op}/integers",
        getattr(paddle, op),
        i32("m").counts(0, 2),
        i32(1).counts(0, 2),
    )
for op in "and", "or", "xor":
    case(f"bitwise_{op}/integers", getattr(paddle, f"bitwise_{op}"), i64("m"), i64("m"))
    logical = getattr(paddle, f"logical_{op}")
    flags = given("bool", [True, True, False, False]), given("bool", [True, False] * 2)
    case(f"logical_{op}/booleans", logical, *flags)
case("bitwise_not/integers", paddle.bitwise_not, i64("m"))
case("atan2/quadrants", paddle.atan2, f32("m"), f32("m"))
case("p_norm/rows", paddle.linalg.norm, f32("n", "m"), p=3, axis=1)
case("logcumsumexp/rows", paddle.logcumsumexp, f32("n", "m"), axis=1)
case(
    "instance_norm/affine",
    lambda x, *p: F.instance_norm(x, None, None, *p),
    PICTURES,
    weight(4),
    weight(4),
)
case(
    "group_norm/affine",
    raw("group_norm", "X Scale Bias", "Y Mean Variance", groups=2),
    PICTURES,
    weight(4),
    weight(4),
)
INDICES = given("int64", [[0, 2], [1, 0]])
case("take_along_axis/rows", paddle.take_along_axis, f32(2, "m"), INDICES, 1)
case("put_along_axis/rows", paddle.put_along_axis, f32(2, 4), INDICES, f32(2, 2), 1)


def recurrent(x, state, *weights):
    helper = paddle.base.layer_helper.LayerHelper("rnn")
    out, hidden, cell = (
        helper.create_variable_for_type_inference("float32") for _ in "123"
    )
    spare = [helper.create_variable_for_type_inference("uint8") for _ in "12"]
    helper.append_op(
        type="rnn",
        inputs={"Input": x, "PreState": [state, state], "WeightList": list(weights)},
        outputs={
            "Out": out,
            "State": [hidden, cell],
            "Reserve": spare[0],
            "DropoutState": spare[1],
        },
        attrs={"mode": "LSTM", "input_size": 3, "hidden_size": 4, "is_test": True},
    )
    return out, hidden, cell


LSTM_WEIGHTS = weight(16, 3), weight(16, 4), weight(16), weight(16)
case("rnn/lstm", recurrent, f32("m", "n", 3), f32(1, "n", 4), *LSTM_WEIGHTS)
case(
    "multiclass_nms3/boxes",
    raw(
        "multiclass_nms3",
        "BBoxes Scores",
        "Out Index NmsRoisNum",
        score_threshold=0.3,
        nms_top_k=10,
        keep_top_k=8,
    ),
    f32("n", 12, 4).within(0, 1),
    f32("n", 3, 12).within(0, 1),
)
BOXES = given("float32", [[0, 0, 4, 4], [1, 1, 4, 5], [6, 6, 9, 9]])
case(
    "nms/boxes", raw("nms", "Boxes", "KeepBoxesIdxs", "int64", iou_threshold=0.3), BOXES
)
case(
    "matrix_nms/boxes",
    raw(
        "matrix_nms",
        "BBoxes Scores",
        "Out Index RoisNum",
        score_threshold=0.3,
        nms_top_k=10,
        keep_top_k=8,
    ),
    f32("n", 12, 4).within(0, 1),
    f32("n", 3, 12).within(0, 1),
)
case(
    "box_coder/decode",
    raw(
        "box_coder",
        "PriorBox TargetBox",
        "OutputBox",
        code_type="decode_center_size",
        variance=[0.1, 0.1, 0.2, 0.2],
    ),
    BOXES,
    f32("n", 3, 4),
)
case(
    "trilinear_interp_v2/scale",
    F.interpolate,
    f32("n", 2, 3, "h", "w"),
    scale_factor=[2, 0.7, 1.5],
    mode="trilinear",
    data_format="NCDHW",
)

for layout, channels in ("NCHW", 4), ("NHWC", 12):
    pictures = f32("n", 4, "h", 12)
    case(
        f"affine_channel/{layout}",
        raw("affine_channel", "X Scale Bias", data_layout=layout),
        *(pictures, weight(channels), weight(channels)),
    )
    case(
        f"lrn/{layout}",
        raw("lrn", "X", "Out MidOut", n=3, k=1.5, alpha=0.3, data_format=layout),
        pictures,
    )
case("expand/tiles", raw("expand", "X", expand_times=[1, 2, 1, 3]), PICTURES)
case("reshape/first_version", raw("reshape", "X", shape=[0, 2, -1]), PICTURES)
case("transpose/first_version", raw("transpose", "X", axis=[0, 2, 3, 1]), PICTURES)
case("reverse/axes", raw("reverse", "X", axis=[1, 3]), PICTURES)
case("fill_zeros_like/same", raw("fill_zeros_like", "X"), PICTURES)
case("top_k/first_version", raw("top_k", "X", "Out Indices", k=3), PICTURES)
case("norm/channels", raw("norm", "X", "Out Norm", axis=1), PICTURES)
case(
    "collect_fpn_proposals/two_levels",
    lambda *operands: raw(
        "collect_fpn_proposals",
        "MultiLevelRois MultiLevelScores MultiLevelRoIsNum",
        "FpnRois RoisNum",
        post_nms_topN=14,
    )(operands[:2], operands[2:4], operands[4:]),
    *(f32(12, 4), f32(9, 4), f32(12, 1), f32(9, 1)),
    *(given("int32", [5, 7]), given("int32", [5, 4])),
)

SCALE = given("float32", [1.5], [0.7])
SCALES = weight(4).within(0.5, 2)
for name in "quantize_linear", "dequantize_linear":
    for axis, scale in (-1, SCALE), (1, SCALES):
        case(
            f"{name}/axis_{axis}",
            raw(name, "X Scale ZeroPoint", "Y", quant_axis=axis, is_test=True),
            *(PICTURES, scale, scale),
        )
case(
    "dequantize_linear/int8",
    raw("dequantize_linear", "X Scale ZeroPoint", "Y", quant_axis=0),
    *(tensor("int8", 4, "k").within(-128, 127), SCALES, SCALES),
)
for step in "quantize", "quantize_dequantize":
    name = f"fake_{step}_abs_max"
    case(f"{name}/all", raw(name, "X", "Out OutScale"), PICTURES)
name = "fake_channel_wise_quantize_dequantize_abs_max"
case(f"{name}/columns", raw(name, "X", "Out OutScale", quant_axis=1), f32("n", 4))


def quantize_channels(x, scales):
    out = paddle.empty_like(x)
    x.block.append_op(
        type="fake_channel_wise_quantize_abs_max",
        inputs={"X": x},
        outputs={"Out": out, "OutScale": scales},
        attrs={"quant_axis": 1},
    )
    return out


case(
    "fake_channel_wise_quantize_abs_max/stored", quantize_channels, f32("n", 4), SCALES
)
for step in (
    "quantize_moving_average",
    "quantize_dequantize_moving_average",
    "quantize_range",
):
    name = f"fake_{step}_abs_max"
    quantize = raw(name, "X InScale", "Out OutScale", is_test=True)
    case(
        f"{name}/trained",
        lambda *operands, f=quantize: f(*operands)[0],
        PICTURES,
        SCALE,
    )
case(
    "moving_average_abs_max_scale/observer",
    lambda x: raw("moving_average_abs_max_scale", "X", "Out OutScale", is_test=True)(x)[
        0
    ],
    PICTURES,
)
name = "fake_dequantize_max_abs"
case(f"{name}/all", raw(name, "X Scale", max_range=127.0), PICTURES, SCALE)
name = "dequantize_abs_max"
case(
    f"{name}/int8", raw(name, "X Scale", max_range=127.0), tensor("int8", "n", 4), SCALE
)
name = "fake_channel_wise_dequantize_max_abs"
case(f"{name}/weights", raw(name, "X Scales", quant_bits=[8]), f32(4, "k"), [SCALES])
case(
    f"{name}/results",
    raw(name, "X Scales", quant_bits=[8, 6]),
    PICTURES,
    [SCALES, SCALE],
)
case(
    f"{name}/products",
    raw(name, "X Scales", quant_bits=[8, 8], quant_axis=1, x_num_col_dims=2),
    *(f32("n", "m", 4), [SCALES, SCALE]),
)


# Paddle 3 cannot concatenate the items of an array if they differ in shape.
@converted
def filter_rows(x):
    items = []
    for i in range(paddle.shape(x)[0]):
        items.append(paddle.gather_nd(x[i], paddle.nonzero(x[i, :, 0] > -1.2)))
    return paddle.concat(items), items[0], items[-1]


@converted
def collect_growing(x):
    items = []
    for i in range(paddle.shape(x)[0]):
        items.append(x[:, : i + 1] * 2)
    return paddle.concat(items, 1), paddle.concat(items[1:3], 1)


case("write_to_array/filtered", filter_rows, f32("m", "k", 3))
case("write_to_array/growing", collect_growing, f32("m", "k"))


@converted
def fill_rows(x):
    """The result of `set_value` starts as a number, outside the loop."""
    canvas = paddle.zeros_like(x)
    for i in range(paddle.shape(x)[0]):
        canvas[i, 1:] = x[i, :-1]
    return canvas


case("set_value/in_a_loop", fill_rows, f32("m", "k"))
