"""Turns exported models into inputs for the fuzzer.

usage: make_seeds.py SEEDS FOLDER...
"""

import hashlib
import json
import sys
from pathlib import Path

# Larger inputs slow the fuzzer down, and small ones reach every op.
MOST_BYTES = 16_000
# Seeds differ in more than extents, so a few of each chain of ops are enough.
MOST_ALIKE = 3
UNREAD = {"op_role", "place", "stop_gradient", "struct_name"}


def trim(node):
    """Drops what the importer skips, which would only draw mutations."""
    if "I" in node:
        node.pop("OA", None)
        node["A"] = [entry for entry in node["A"] if entry["N"] not in UNREAD]
    return node


def read_weights(program):
    path = program.with_suffix(".pdiparams")
    return path.read_bytes() if path.exists() else b""


def list_ops(node):
    if isinstance(node, list):
        return [name for item in node for name in list_ops(item)]
    nested = [node.get(key, []) for key in ("program", "regions", "blocks", "ops")]
    return [node.get("#"), *list_ops(nested)]


def find_small_models(folder):
    seen = {}
    for path in sorted(folder.rglob("inference.json")):
        if sum(file.stat().st_size for file in path.parent.glob("inference.*")) > (
            2 * MOST_BYTES
        ):
            continue
        program = json.loads(path.read_bytes(), object_hook=trim)
        seed = json.dumps(program, separators=(",", ":")).encode()
        seed += b"\0" + read_weights(path)
        alike = seen.setdefault(tuple(list_ops(program)), set())
        if len(seed) <= MOST_BYTES and len(alike) < MOST_ALIKE:
            alike.add(seed)
            yield seed


def find_small_legacy_programs(folder):
    for path in sorted(folder.rglob("inference.pdmodel")):
        if path.stat().st_size <= MOST_BYTES and not read_weights(path):
            yield path.read_bytes()


def main(destination, *folders):
    bundled = Path(__file__).parents[2] / "examples/digits/model/inference.json"
    seeds = {bundled.read_bytes() + b"\0" + read_weights(bundled)}
    for folder in folders:
        seeds.update(find_small_models(folder), find_small_legacy_programs(folder))
    destination.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (destination / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    print(f"{len(seeds)} seeds in {destination}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
