"""Checks format, static analysis, types and generated docs. Run it as `./dev lint`."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TIDY_CONFIG = ROOT / ".clang-tidy"
TYPED_DIRECTORIES = ("benchmarks", "examples", "python", "utils")
# Each clang-tidy process holds MLIR's headers in memory.
TIDY_JOBS = 2


def project_files(paths: Sequence[Path]) -> list[Path]:
    """The files that git tracks or does not ignore, relative to the root."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    listing = subprocess.check_output([*command, "--", *paths], cwd=ROOT, text=True)
    return sorted({Path(n) for n in listing.split("\0") if (ROOT / n).is_file()})


def is_shell_script(path: Path) -> bool:
    with (ROOT / path).open("rb") as file:
        has_shebang = re.match(rb"#!.*\b(ba)?sh\b", file.readline(80))
    return path.suffix == ".sh" or bool(has_shebang)


def report(name: str, passed: bool, output: str = "") -> bool:
    print(f"ok      {name}" if passed else f"FAILED  {name}\n{output}", flush=True)
    return passed


def check(name: str, command: Sequence[str | Path], files: Sequence[Path]) -> bool:
    if not files:
        return True
    tool = subprocess.run([*command, *files], cwd=ROOT, capture_output=True, text=True)
    return report(name, tool.returncode == 0, tool.stdout + tool.stderr)


def check_reference_docs(fix: bool) -> bool:
    command = [sys.executable, "utils/generate_docs.py", *([] if fix else ["--check"])]
    tool = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return report("docs/reference", tool.returncode == 0, tool.stdout + tool.stderr)


@dataclass(frozen=True)
class TidyUnit:
    """Sources that are analysed as one file, so that headers are parsed once."""

    name: str
    compiler: str
    flags: tuple[str, ...]
    sources: tuple[Path, ...]


def analysis_flags(arguments: Sequence[str]) -> Iterator[str]:
    """Drops the files of a compile command, and its precompiled header."""
    remaining = iter(arguments)
    for argument in remaining:
        if argument in ("-c", "-o"):
            next(remaining)
        elif argument == "-Xclang":
            option = next(remaining)
            if "pch" not in option and option != "-include":
                yield from (argument, option)
        else:
            yield argument


def tidy_units(files: Sequence[Path]) -> list[TidyUnit]:
    """One unit per CMake target, split further where flags differ."""
    wanted = {ROOT / path for path in files}
    groups = defaultdict(list)
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        source = Path(entry["file"])
        if source in wanted:
            compiler, *arguments = shlex.split(entry["command"])
            target = entry["output"].rpartition("CMakeFiles/")[2].partition(".dir/")[0]
            name = f"clang-tidy {target}"
            groups[name, compiler, tuple(analysis_flags(arguments))].append(source)
    return [TidyUnit(*key, tuple(sorted(group))) for key, group in groups.items()]


def content_key(command: Sequence[str], unit: TidyUnit, main: Path) -> str:
    """Hashes all that the verdict depends on, except the checkout's path.

    The toolchain's headers are covered by its path, which names its contents.
    """
    scan = [unit.compiler, *unit.flags, "-M", str(main)]
    rule = subprocess.run(scan, capture_output=True, text=True).stdout
    prerequisites = shlex.split(rule.partition(":")[2].replace("\\\n", " "))
    headers = (Path(name).resolve() for name in prerequisites)
    ours = sorted({path for path in headers if path.is_relative_to(ROOT)})
    parts = [*command, unit.compiler, *unit.flags]
    for path in (TIDY_CONFIG, *unit.sources, *ours):
        parts += [str(path), path.read_text()]
    text = "\0".join(parts).replace(re.escape(str(ROOT)), "").replace(str(ROOT), "")
    return hashlib.sha256(text.encode()).hexdigest()


def hide_op_definitions(folder: Path) -> list[str]:
    """Returns flags that put empty files in place of the generated op definitions.

    They are not ours to check, and the templates that they instantiate take minutes.
    """
    generated = ROOT / "build/include"
    for path in generated.glob("PdOp/Dialect/PdOp/Ops/*.cpp.inc"):
        empty = folder / path.relative_to(generated)
        empty.parent.mkdir(parents=True, exist_ok=True)
        empty.touch()
    return [f"-I{folder}"]


def tidy(unit: TidyUnit) -> bool:
    command = [
        "clang-tidy",
        "--quiet",
        f"--config-file={TIDY_CONFIG}",
        rf"--header-filter=^{re.escape(str(ROOT))}/.*\.(cpp|h)$",
    ]
    passes = Path(os.environ["PDOP_DEV_CACHE"], "clang-tidy")
    passes.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=passes) as scratch:
        main = Path(scratch, "Unit.cpp")
        main.write_text("".join(f'#include "{path}"\n' for path in unit.sources))
        marker = passes / content_key(command, unit, main)
        if marker.exists():
            return report(f"{unit.name}, cached", True)
        flags = [*hide_op_definitions(Path(scratch)), *unit.flags]
        tool = subprocess.run(
            [*command, main, "--", *flags], capture_output=True, text=True
        )
    if tool.returncode == 0:
        marker.touch()
    return report(unit.name, tool.returncode == 0, tool.stdout + tool.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument(
        "--fix", action="store_true", help="format, fix and regenerate what can be"
    )
    parser.add_argument("paths", nargs="*", type=Path, help="check only these")
    options = parser.parse_args()

    files = project_files(options.paths)
    if not files:
        parser.error("these paths hold none of the project's files")
    cpp = [path for path in files if path.suffix in (".c", ".cpp", ".h")]
    python = [path for path in files if path.suffix in (".py", ".pyi")]
    fix = options.fix

    results = [
        check("clang-format", ["clang-format", "--Werror", "-i" if fix else "-n"], cpp),
        check("ruff check", ["ruff", "check", "--fix" if fix else "--no-fix"], python),
        check("ruff format", ["ruff", "format", *([] if fix else ["--diff"])], python),
        check("shellcheck", ["shellcheck"], list(filter(is_shell_script, files))),
    ]
    # Scripts in different directories may share a name, which one run would refuse.
    for directory in TYPED_DIRECTORIES:
        typed = [path for path in python if path.is_relative_to(directory)]
        results.append(check(f"mypy {directory}", ["mypy", "--strict"], typed))
    if not options.paths:
        results.append(check_reference_docs(fix))
        layers = [sys.executable, "utils/check_includes.py"]
        results.append(check("includes", layers, [Path("lib"), Path("include/PdOp")]))
    with ThreadPoolExecutor(TIDY_JOBS) as pool:
        results += pool.map(tidy, tidy_units(cpp))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
