"""Writes Paddle's files piece by piece, so that a test can get any piece wrong."""

import json
import struct
import subprocess
from pathlib import Path


def tagged(tag, payload):
    return {"#": tag, "D": payload}


def tensor(*shape, element="f32"):
    return tagged("0.t_dtensor", [{"#": f"0.t_{element}"}, shape, "NCHW", [], 0])


def tensors(*types):
    return tagged("0.t_vec", types)


def dtype(name):
    return tagged("1.a_dtype", name)


def attribute(value):
    if isinstance(value, dict):
        return value
    if isinstance(value, list):
        return tagged("0.a_array", [attribute(item) for item in value])
    tags = {bool: "0.a_bool", int: "0.a_i32", float: "0.a_f32", str: "0.a_str"}
    return tagged(tags[type(value)], value)


def op(tag, operands, results, /, **attributes):
    """`operands` lists value ids, and `results` maps them to types."""
    return {
        "#": tag,
        "I": [{"%": operand} for operand in operands],
        "O": [{"%": result, "TT": kind} for result, kind in results.items()],
        "A": [{"N": key, "AT": attribute(value)} for key, value in attributes.items()],
    }


def with_region(holder, *ops):
    return holder | {"regions": [{"blocks": [{"args": [], "ops": ops}]}]}


def data(result, kind, name="x"):
    return op("1.data", [], {result: kind}, name=name)


def fetch(operand, col=0):
    return op("1.fetch", [operand], {}, name=f"out{col}", col=col)


def parameter(result, kind, name, persistable=1):
    return {
        "#": "p",
        "A": [0, 1, 1, name],
        "O": {"%": result, "TT": kind},
        "OA": [persistable, 0, 1],
    }


def program(*ops, version=4):
    block = {"args": [], "ops": ops}
    return {
        "base_code": {"magic": "pir", "version": version},
        "program": {"regions": [{"blocks": [block]}]},
    }


def record(shape, elements, code=5, levels=()):
    """One tensor of a weights file. Extents must be under 128."""
    descriptor = bytes([8, code, *(byte for extent in shape for byte in (16, extent))])
    header = struct.pack("<IQ", 0, len(levels))
    header += b"".join(struct.pack("<Q", len(level)) + level for level in levels)
    return header + struct.pack("<Ii", 0, len(descriptor)) + descriptor + elements


def floats(*values):
    return record([len(values)], struct.pack(f"<{len(values)}f", *values))


def write(path, contents):
    if isinstance(contents, dict):
        contents = json.dumps(contents)
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_bytes(contents.encode() if isinstance(contents, str) else contents)


def translate(path, *flags, fails=False):
    """Prints the IR or, if the import is to fail, its error."""
    run = subprocess.run(
        ["pd-translate", "--import-paddle", path, *flags],
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == int(fails), (run.returncode, run.stderr)
    assert not (run.stdout if fails else run.stderr), (run.stdout, run.stderr)
    print(run.stderr if fails else run.stdout, end="")


def save(*ops, weights=None):
    write("m.json", program(*ops))
    Path("m.pdiparams").unlink(missing_ok=True)
    if weights is not None:
        write("m.pdiparams", weights)


def accept(*ops, weights=None):
    """Prints the generic form, which shows just what the importer built."""
    save(*ops, weights=weights)
    translate("m.json", "--mlir-print-op-generic", "--mlir-print-debuginfo=false")


def refuse(*ops, weights=None):
    save(*ops, weights=weights)
    translate("m.json", fails=True)
