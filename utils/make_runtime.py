"""Prepares what `pd-compile` links with, so that it needs nothing of a toolchain.

That is one object with the runtime and the parts of the C++ library that it uses, and
a stub for each part of the C library, which has only its names and their versions.
"""

import argparse
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.elffile import ELFFile

ARCHIVES = "libstdc++.a", "libgcc.a", "libgcc_eh.a", "libc_nonshared.a"
LOADERS = {"aarch64": "ld-linux-aarch64.so.1", "x86_64": "ld-linux-x86-64.so.2"}
# Generated code calls these where the CPU has no instruction.
HELPERS = (
    "__extendhfsf2",
    "__powidf2",
    "__powisf2",
    "__truncdfbf2",
    "__truncdfhf2",
    "__truncsfbf2",
    "__truncsfhf2",
)


@dataclass(frozen=True)
class Toolchain:
    compiler: str
    triple: str

    def run(self, *arguments: str | Path) -> str:
        command = [self.compiler, f"--target={self.triple}", *arguments]
        return subprocess.check_output(command, text=True)

    def find(self, name: str) -> Path:
        return Path(self.run(f"-print-file-name={name}").strip())


def list_exports(library: Path) -> dict[str, list[str]]:
    """The names that a program may link to, by their default version."""
    exports = defaultdict(list)
    with library.open("rb") as file:
        section = ELFFile(file).get_section_by_name
        versions = {
            version["vd_ndx"]: next(names).name
            for version, names in section(".gnu.version_d").iter_versions()
        }
        for index, symbol in enumerate(section(".dynsym").iter_symbols()):
            version = versions.get(section(".gnu.version").get_symbol(index)["ndx"])
            is_defined = symbol["st_shndx"] not in ("SHN_UNDEF", "SHN_ABS")
            if is_defined and version not in (None, "GLIBC_PRIVATE"):
                exports[str(version)].append(symbol.name)
    return exports


def make_stub(toolchain: Toolchain, soname: str, stub: Path) -> None:
    exports = list_exports(toolchain.find(soname))
    with tempfile.TemporaryDirectory() as scratch:
        source, script = Path(scratch, "stub.s"), Path(scratch, "stub.map")
        names = (name for names in exports.values() for name in names)
        source.write_text("".join(f".globl {name}\n{name}:\n" for name in names))
        script.write_text(
            "".join(f"{v} {{ {'; '.join(names)}; }};\n" for v, names in exports.items())
        )
        toolchain.run("-c", source, "-o", source.with_suffix(".o"))
        flags = "-shared", "-s", f"--soname={soname}", f"--version-script={script}"
        link(stub, *flags, source.with_suffix(".o"))


def link(output: Path, *arguments: str | Path) -> None:
    subprocess.run(["ld.lld", "-o", output, *arguments], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", required=True)
    parser.add_argument("--triple", required=True)
    parser.add_argument("--folder", required=True, type=Path)
    parser.add_argument("objects", nargs="+")
    options = parser.parse_args()
    toolchain = Toolchain(options.compiler, options.triple)
    options.folder.mkdir(parents=True, exist_ok=True)

    for name, soname in (
        ("libc", "libc.so.6"),
        ("libm", "libm.so.6"),
        ("libpthread", "libpthread.so.0"),
        ("loader", LOADERS[options.triple.partition("-")[0]]),
    ):
        make_stub(toolchain, soname, options.folder / f"{name}.stub")
    runtime = options.folder / "runtime.o"
    link(
        runtime,
        "--relocatable",
        *(f"--undefined={name}" for name in HELPERS),
        *options.objects,
        *map(toolchain.find, ARCHIVES),
    )
    subprocess.run(["llvm-strip", "--strip-debug", runtime], check=True)


if __name__ == "__main__":
    main()
