"""Ops and attributes that only older exports have, or that no other case reaches."""

from harness import Cases, F, f32, given, i32, i64, paddle, weight

case = Cases()

UNREAD = {"Mean", "Variance", "XShape"}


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
