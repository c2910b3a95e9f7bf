"""Copies the built package to where the wheel is packed from."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path

# The toolchain's packages of which the wheel's binaries hold a part or a copy.
BUNDLED = (
    "lld",
    "llvmdev",
    "mlir",
    "nanobind",
    "onednn",
    "protobuf-c",
    "simdjson",
    "zlib",
    "zstd-static",
)


def copy_licenses(folder: Path) -> None:
    shutil.copytree(Path(sys.prefix, "share/licenses/libstdc++"), folder / "gcc")
    for name in BUNDLED:
        (record,) = Path(sys.prefix, "conda-meta").glob(f"{name}-[0-9]*.json")
        package = Path(json.loads(record.read_bytes())["extracted_package_dir"])
        shutil.copytree(package / "info/licenses", folder / name)


def is_binary(path: Path) -> bool:
    return path.suffix == ".so" or path.parent.name == "bin"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path, help="generated files, and links")
    parser.add_argument("contents", type=Path, help="the folder to make")
    arguments = parser.parse_args()
    contents = arguments.contents
    shutil.rmtree(contents, ignore_errors=True)
    no_bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(arguments.package, contents / "pdop", ignore=no_bytecode)
    shutil.copy(Path(__file__).parents[1] / "python/_pdop_commands.py", contents)
    subprocess.run(["llvm-strip", *filter(is_binary, contents.rglob("*"))], check=True)
    copy_licenses(contents / "pdop/licenses")


if __name__ == "__main__":
    main()
