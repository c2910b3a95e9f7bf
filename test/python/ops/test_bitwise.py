"""Ops on the bits of integers."""

from harness import C, Cases, i64, tensor

case = Cases()


def combine(x, y):
    return (
        C.bitwise_and(x, y),
        C.bitwise_or(x, y),
        C.bitwise_xor(x, y),
        C.bitwise_not(x),
    )


def shift(x, y):
    return [
        op(x, y, is_arithmetic)
        for op in (C.bitwise_left_shift, C.bitwise_right_shift)
        for is_arithmetic in (True, False)
    ]


for name, x, y in (
    ("int64", i64("n", 19).within(-(2**60), 2**60), i64(19).within(-2, 66)),
    ("int8", tensor("int8", 70).within(-128, 127), tensor("int8", 70).within(-1, 9)),
    ("uint8", tensor("uint8", 70).within(0, 255), tensor("uint8", 70).within(0, 9)),
    ("bool", tensor("bool", 37), tensor("bool", 37)),
):
    case(f"bitwise_and+bitwise_or+bitwise_xor+bitwise_not/{name}", combine, x, y)
    if name != "bool":
        case(f"bitwise_left_shift+bitwise_right_shift/{name}", shift, x, y)


def test_matches_paddle(trial, references):
    trial.check(references)
