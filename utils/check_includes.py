"""Checks that includes run one way. `./dev lint` runs it."""

import argparse
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

STAGES = "Algebra", "Fusion", "Buffers", "Bands", "Schedule", "Emit", "Memory"
CONVERSIONS = "OneDNNToRuntime", "PdOpToLinalg", "PdOpToOneDNN", "RtToLLVM"

# A folder may include itself and the earlier lines, but not its own line's others.
LAYERS: list[tuple[str, ...]] = [
    ("Runtime", "Dims", "Target"),
    ("Dialect/PdOp", "Dialect/OneDNN", "Dialect/Rt", "CAPI/Running"),
    ("Dialect/Kernel", "Analysis"),
    ("Import", "Transforms"),
    ("Conversion", "Codegen"),
    (*(f"Conversion/{name}" for name in CONVERSIONS), "Codegen/Support"),
    (*(f"Codegen/{stage}" for stage in STAGES), "Evaluation"),
    ("Pipelines",),
    ("Execution",),
    ("Linking",),
    ("CAPI", "Tools"),
]
DEPTHS = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}


def find_folder(path: Path) -> str | None:
    """The innermost listed folder that holds a path below `lib` or `include/PdOp`."""
    return next((str(above) for above in path.parents if str(above) in DEPTHS), None)


def find_faults(tree: Path) -> Iterator[str]:
    for file in sorted(tree.rglob("*")):
        if file.suffix not in (".cpp", ".h", ".td"):
            continue
        path = file.relative_to(tree)
        own = find_folder(path)
        if own is None:
            yield f"{file}: its folder has no place in the layers"
            continue
        for name in re.findall(r'^#?include "(.+)"', file.read_text(), re.M):
            if name.startswith("PdOp/"):
                other = find_folder(Path(name).relative_to("PdOp"))
            elif (file.parent / name).exists():
                other = find_folder(Path(os.path.normpath(path.parent / name)))
            else:
                continue
            if other != own and (other is None or DEPTHS[other] >= DEPTHS[own]):
                yield f"{file}: {own} may not include {name}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", nargs="+", type=Path, help="lib and include/PdOp")
    faults = [
        fault for tree in parser.parse_args().trees for fault in find_faults(tree)
    ]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
