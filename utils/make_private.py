"""Makes private copies of shared libraries, or has a binary use those copies.

conda-forge has oneDNN and a few others only as shared libraries, and they need a newer
C++ library than many systems have. The loader takes a library or a symbol that the
process already has under the same name, such as Paddle's older oneDNN. So a private
copy gets new names for itself, its symbols and their versions.
"""

import argparse
import mmap
import re
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from elftools.elf.elffile import ELFFile

# Each is as long as its replacement, so that the string table keeps its layout.
VERSION_PREFIXES = {b"GLIBCXX_": b"PDOPCXX_", b"CXXABI_": b"PDOABI_", b"GCC_": b"PDO_"}


def private_name(library: Path) -> str:
    return re.sub(r"lib(.*?)\.so.*", r"libpdop_\1.so", library.name)


def list_exports(libraries: Sequence[Path]) -> set[str]:
    command = ["llvm-nm", "--dynamic", "--defined-only"]
    listing = subprocess.check_output([*command, *libraries], text=True)
    # Those of type A only stand for versions.
    return set(re.findall(r"^\w+ [^A] ([^@\n]+)", listing, re.MULTILINE))


def rename_versions(binary: Path) -> None:
    """The loader only compares the names' hashes with one another, so those stay."""
    with binary.open("r+b") as file, mmap.mmap(file.fileno(), 0) as contents:
        table = ELFFile(file).get_section_by_name(".dynstr")
        assert table is not None
        strings = table.data()
        for old, new in VERSION_PREFIXES.items():
            strings = strings.replace(b"\0" + old, b"\0" + new)
        contents.seek(table["sh_offset"])
        contents.write(strings)


def patch(binary: Path, libraries: Sequence[Path], rpath: str) -> None:
    rename_versions(binary)
    command: list[str | Path] = ["patchelf", "--set-rpath", rpath]
    for library in libraries:
        command += ["--replace-needed", library.name, private_name(library)]
    with tempfile.NamedTemporaryFile("w") as names:
        names.writelines(f"{name} pdop_{name}\n" for name in list_exports(libraries))
        names.flush()
        command += ["--rename-dynamic-symbols", names.name, binary]
        subprocess.run(command, check=True)


def copy_privately(libraries: Sequence[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for library in libraries:
        copy = folder / private_name(library)
        subprocess.run(["llvm-strip", library, "-o", copy], check=True)
        subprocess.run(["patchelf", "--set-soname", copy.name, copy], check=True)
        patch(copy, libraries, "$ORIGIN")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path, help="by their sonames")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--copy-to", type=Path, metavar="FOLDER")
    action.add_argument("--patch", type=Path, metavar="BINARY")
    parser.add_argument("--rpath", help="where the patched binary finds the copies")
    arguments = parser.parse_args()
    if arguments.copy_to:
        copy_privately(arguments.libraries, arguments.copy_to)
    else:
        patch(arguments.patch, arguments.libraries, arguments.rpath)


if __name__ == "__main__":
    main()
