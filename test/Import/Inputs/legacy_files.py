"""Writes small .pdmodel files, and imports them."""

import struct

from paddle_files import translate, write

F32, BOOL, TENSOR = 5, 0, 7


def varint(number):
    number %= 1 << 64
    low, high = number & 127, number >> 7
    return bytes([low | 128]) + varint(high) if high else bytes([low])


def message(*fields):
    """Each field is its number and a value, or a list of values."""
    encoded = b""
    for number, values in fields:
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                encoded += varint(number << 3) + varint(value)
            elif isinstance(value, float):
                encoded += varint(number << 3 | 5) + struct.pack("<f", value)
            else:
                data = value.encode() if isinstance(value, str) else value
                encoded += varint(number << 3 | 2) + varint(len(data)) + data
    return encoded


def variable(name, *shape, element=F32, stored=False):
    tensor = message((1, message((1, element), (2, list(shape)))))
    return 3, message((1, name), (2, message((1, TENSOR), (3, tensor))), (3, stored))


def attribute(name, value):
    codes = {bool: (6, 10), int: (0, 3), float: (1, 4), str: (2, 5), list: (3, 6)}
    kind, field = codes[type(value)]
    return message((1, name), (2, kind), (field, value))


def op(kind, inputs, outputs, **attributes):
    """`inputs` and `outputs` are such as "X=a,b Y=c"."""

    def slots(text):
        pairs = (item.split("=") for item in text.split())
        return [message((1, slot), (2, names.split(","))) for slot, names in pairs]

    settings = [attribute(*item) for item in attributes.items()]
    return 4, message((1, slots(inputs)), (2, slots(outputs)), (3, kind), (4, settings))


def feed(name, *shape, element=F32, col=0):
    return variable(name, *shape, element=element), op(
        "feed", "", f"Out={name}", col=col
    )


def fetch(name, col=0):
    return op("fetch", f"X={name}", "", col=col)


def save(*items, blocks=(), release=2006000):
    encoded = [message((1, 0), *block) for block in (items, *blocks)]
    write("m.pdmodel", message((1, encoded), (4, message((1, release)))))


def accept(*items, **options):
    save(*items, **options)
    translate("m.pdmodel", "--mlir-print-debuginfo=false")


def refuse(*items, **options):
    save(*items, **options)
    translate("m.pdmodel", fails=True)
