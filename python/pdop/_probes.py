"""Copies of a Paddle program that return the results of the ops inside it.

The copy is made in Paddle's own format, so that both engines run the same file.
"""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._error import Error
from ._model import Model

_Json = dict[str, Any]

# These only pass on what the file or the caller supplies.
_UNPROBED = {"1.data", "1.feed", "1.fetch", "1.full", "1.full_int_array", "0.combine"}
# These take tensors out of the list that another op made.
_UNPACKING = {"0.split", "0.slice"}


@dataclass(frozen=True)
class Probe:
    """One tensor that an op computes."""

    description: str
    # The file's entry for the value: its id and its type.
    value: _Json
    # The indices of the op that defines the value, and of the last that reads it.
    first: int
    last: int


def find_program(model: Model) -> Path:
    """The `.json` file that a model was compiled from."""
    path = model._library or Path(os.fsdecode(model._handle.describe().program_path))
    is_legacy = path.suffix.lower() == ".pdmodel" or path.name == "__model__"
    if model._library or is_legacy or path.suffix.lower() in (".mlir", ".mlirbc"):
        raise Error(f"--compare needs a model that Paddle 3 exported, not {path}")
    return path.absolute()


def _walk(op: _Json) -> Iterator[_Json]:
    yield op
    for region in op.get("regions", ()):
        for block in region["blocks"]:
            for inner in block["ops"]:
                yield from _walk(inner)


def _results(op: _Json) -> list[_Json]:
    # A parameter has one bare result.
    return [op["O"]] if op["#"] == "p" else list(op.get("O", ()))


def _describe(op: _Json, index: int, position: int) -> str:
    text = f"op {index}, pd_op.{op['#'].partition('.')[2]}"
    if position:
        text += f", result {position}"
    for attribute in op.get("A", ()):
        if attribute["N"] == "struct_name":
            text += f", layer {attribute['AT']['D']}"
    return text


def _attribute(name: str, kind: str, value: object) -> _Json:
    return {"N": name, "AT": {"#": kind, "D": value}}


class Program:
    def __init__(self, path: Path) -> None:
        self._weights = path.with_suffix(".pdiparams")
        self._document: _Json = json.loads(path.read_bytes())
        self._block: _Json = self._document["program"]["regions"][0]["blocks"][0]
        self._ops: list[_Json] = self._block["ops"]

    def find_probes(self) -> list[Probe]:
        """Each tensor that is computed and read, in order. A loop counts as one op."""
        last_reader = {
            operand["%"]: index
            for index, op in enumerate(self._ops)
            for inner in _walk(op)
            for operand in inner.get("I", ())
        }
        definers: dict[int, int] = {}
        probes = []
        for index, op in enumerate(self._ops):
            definers |= {value["%"]: index for value in _results(op)}
            author = definers[op["I"][0]["%"]] if op["#"] in _UNPACKING else index
            if self._ops[author]["#"] in {"p", *_UNPROBED}:
                continue
            for position, value in enumerate(_results(op)):
                last = last_reader.get(value["%"])
                # An in-place op's result may be read through its operand instead.
                if last is None and position == 0 and op["#"].endswith("_"):
                    last = index
                if last is not None and value["TT"]["#"] == "0.t_dtensor":
                    description = _describe(self._ops[author], author, position)
                    probes.append(Probe(description, value, index, last))
        return probes

    def write(self, directory: Path, probes: Sequence[Probe] | None = None) -> Path:
        """Writes a copy that returns the probes, if any are given. Returns its stem."""
        self._block["ops"] = self._ops if probes is None else self._returning(probes)
        text = json.dumps(self._document, separators=(",", ":"))
        directory.mkdir()
        # Paddle writes a NaN attribute as "NaN", but can read only "NAN".
        (directory / "model.json").write_text(text.replace('"VD":"NaN"', '"VD":"NAN"'))
        if self._weights.exists():
            (directory / "model.pdiparams").symlink_to(self._weights)
        return directory / "model"

    def _returning(self, probes: Sequence[Probe]) -> list[_Json]:
        unused_id = 1 + max(
            value["%"] for op in self._ops for o in _walk(op) for value in _results(o)
        )
        groups = [[] if op["#"] == "1.fetch" else [op] for op in self._ops]
        fetches = []
        for column, probe in enumerate(probes):
            copy, fetched = (
                probe.value | {"%": unused_id + 2 * column + i} for i in range(2)
            )
            # The copy is taken at once, before an in-place op can change the value.
            groups[probe.first].append(
                {"#": "1.assign", "A": [], "I": [{"%": probe.value["%"]}], "O": [copy]}
            )
            attributes = [
                _attribute("name", "0.a_str", f"pdop_probe_{column}"),
                _attribute("col", "0.a_i32", column),
            ]
            operands = [{"%": copy["%"]}]
            fetches.append(
                {"#": "1.fetch", "A": attributes, "I": operands, "O": [fetched]}
            )
        return [op for group in [*groups, fetches] for op in group]
