"""Recurrent layers."""

from harness import C, Cases, f32, given, paddle, tensor, weight

case = Cases()

FEATURES = 6
HIDDEN = 5


def run_rnn(x, states, weights, lengths, *, mode, layers, both):
    out, _, last = C.rnn(
        x,
        states,
        weights,
        lengths,
        paddle.zeros([1], "uint8"),
        0.5,
        both,
        FEATURES,
        HIDDEN,
        layers,
        mode,
        0,
        True,
    )[:3]
    return [out, *last]


def rnn_case(
    name, mode, layers=1, both=False, lengths=None, dtype="float32", **options
):
    directions = 2 if both else 1
    rows = HIDDEN * {"LSTM": 4, "GRU": 3}.get(mode, 1)
    widths = [FEATURES] * directions + [HIDDEN * directions] * (layers - 1) * directions
    shapes = [(rows, columns) for width in widths for columns in (width, HIDDEN)]
    shapes += [(rows,)] * len(shapes)
    batch = 3 if lengths else "n"
    state = tensor(dtype, layers * directions, batch, HIDDEN)
    case(
        f"rnn/{name}",
        lambda *tensors: run_rnn(*tensors, mode=mode, layers=layers, both=both),
        tensor(dtype, "t", batch, FEATURES),
        [state] * (2 if mode == "LSTM" else 1),
        [weight(*shape, dtype=dtype).within(-0.5, 0.5) for shape in shapes],
        lengths,
        sizes={"t": (4, 9, 4) if lengths else (4, 9, 1)},
        **options,
    )


LENGTHS = given("int32", [4, 1, 3], [2, 0, 4])

rnn_case("lstm", "LSTM")
rnn_case("lstm_deep_masked", "LSTM", 2, True, LENGTHS, modes=("dynamic",))
rnn_case("gru_masked", "GRU", 1, True, LENGTHS, modes=("static",))
rnn_case("gru_deep_f64", "GRU", 2, dtype="float64", modes=("dynamic",))
rnn_case("tanh", "RNN_TANH", both=True, modes=("dynamic",))
rnn_case("relu", "RNN_RELU", modes=("dynamic",))


def loop_over_cell(x, start, w):
    """`paddle.nn.RNN` exports a loop over tensor arrays, for any cell."""

    class Cell(paddle.nn.RNNCellBase):
        def forward(self, inputs, state):
            state = paddle.tanh(inputs + state @ w)
            return state * 2, state

    return list(paddle.nn.RNN(Cell(), is_reverse=True)(x, start))


case(
    "while+array_write+array_read+assign_out+increment/own_cell",
    loop_over_cell,
    f32("n", "m", HIDDEN),
    f32("n", HIDDEN),
    weight(HIDDEN, HIDDEN).within(-0.5, 0.5),
    modes=("dynamic",),
)


def test_matches_paddle(trial, references):
    trial.check(references)
