"""Checks every code block and link of the README and the docs.

| Language             | Check                                                        |
|----------------------|--------------------------------------------------------------|
| python, sh           | Runs, in the page's order, in a folder that has `examples/`  |
| console              | The command after `$` runs, and prints the lines below it    |
| mlir                 | Verifies. It is saved, if its first line is `// NAME.mlir`.  |
| c, cmake, cpp,       | Is a quotation from the sources                              |
| tablegen             |                                                              |
| None                 | Is output or a diagram, and is not checked                   |

The exemptions:

- An `mlir` block with `...` is an excerpt. Those that start `// After FLAGS` must be
  part of what these flags and the earlier ones make of the walkthrough's model.
- An op that needs a constant operand, and is shown without it, is only parsed.
- A block that `is_slow` runs only with `--all`.
- `Snippet.installs` leaves a block to test_installation.py.
- `DEV` below accepts its slow commands, such as `test`, without starting them.
"""

import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
from mlir import ir

import pdop  # noqa: F401
from snippets import PAGES, ROOT, snippets_of

TESTS = Path(__file__).parent
FOLLOW_PAGE = TESTS / "children/follow_page.py"
RUN = ("python", "sh", "console")
QUOTED = {"c": "*.c", "cmake": "CMakeLists.txt", "cpp": "*.cpp", "tablegen": "*.td"}

# Stands in for ./dev, under which the tests already run.
DEV = """#!/bin/sh
case $1 in
exec) shift && exec "$@" ;;
demo) test -f examples/digits/demo.py ;;
test | lint | bench | build | fuzz | sanitize* | wheel) ;;
*) exit 2 ;;
esac
"""


def pages_with(*languages):
    pages = [p for p in PAGES if any(s.language in languages for s in snippets_of(p))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


def is_slow(snippet):
    return "--compare" in snippet.code or "mlir-cpu-runner" in snippet.code


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return os.environ | {
        # Some pages show how to write a test.
        "PYTHONPATH": f"{os.environ['PYTHONPATH']}:{TESTS}",
        "PDOP_CACHE_DIR": str(tmp_path_factory.mktemp("cache")),
        "PDOP_CACHE_LIMIT": "1G",
        "OMP_NUM_THREADS": "1",
    }


@pages_with(*RUN)
def test_commands_run(page, tmp_path, environment, pytestconfig):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "dev").write_text(DEV)
    (tmp_path / "dev").chmod(0o755)
    blocks = []
    for snippet in snippets_of(page):
        if name := re.match(r"// (\w+\.mlir)\n", snippet.code):
            (tmp_path / name[1]).write_text(snippet.code)
        elif is_slow(snippet) and not pytestconfig.getoption("--all"):
            continue
        elif snippet.language in RUN and not snippet.installs:
            blocks.append((snippet.language, snippet.code, str(page), snippet.line))
    subprocess.run(
        [sys.executable, FOLLOW_PAGE],
        input=pickle.dumps(blocks),
        cwd=tmp_path,
        env=environment,
        check=True,
        timeout=300,
    )


def parse_ops(code):
    """Parses ops whose operands are not defined, by learning those from the errors."""
    types = {}
    while True:
        arguments = ", ".join(f"{name}: {kind}" for name, kind in types.items())
        text = f"func.func @f({arguments}) {{ {code} return }}"
        try:
            return ir.Module.parse(text)
        except ir.MLIRError as error:
            problem = error.error_diagnostics[0]
            if problem.message.endswith("to be a constant list"):
                return None
            if problem.message == "use of undeclared SSA value name":
                line, column = map(int, re.findall(r":(\d+)", str(problem.location)))
                name = re.match(r"%\w+", text.splitlines()[line - 1][column - 1 :])[0]
                kind = "none"
            elif use := re.match(
                r"use of .*?'(.+?)'.*'(.+)' vs 'none'", problem.message
            ):
                name, kind = use.groups()
            else:
                raise
            if types.get(name) == kind:
                raise
            types[name] = kind


def parse(code):
    if code.startswith("#"):
        return ir.Attribute.parse(code.strip())
    if "func.func" in code:
        # A function that is shown without its body must be private.
        return ir.Module.parse(code.replace("func.func @", "func.func private @"))
    return parse_ops(code)


@pages_with("mlir")
def test_ir_verifies(page):
    errors = []
    with ir.Context():
        for snippet in snippets_of(page):
            if snippet.language == "mlir" and "..." not in snippet.code:
                try:
                    parse(snippet.code)
                except ir.MLIRError as error:
                    errors.append(f"{snippet.place}: {error}")
    assert not errors, "\n".join(errors)


def test_walkthrough_is_current():
    def squeeze(text):
        return re.sub(r"\s|(?<=%)\w+", "", text)

    drawing = [sys.executable, ROOT / "test/Codegen/Inputs/draw_weights.py"]
    model = ROOT / "test/Pipelines/walkthrough.mlir"
    text = subprocess.check_output([*drawing, model], text=True)
    stages = [
        stage
        for snippet in snippets_of(ROOT / "docs/architecture.md")
        if (stage := re.fullmatch(r"// After ([^\n]*)\n(.*)", snippet.code, re.S))
    ]
    assert stages
    for flags, excerpt in (stage.groups() for stage in stages):
        command = ["pd-opt", *re.findall(r"--\S+", flags)]
        text = subprocess.check_output(command, input=text, text=True)
        rest = squeeze(text)
        for piece in excerpt.split("..."):
            assert squeeze(piece) in rest, f"{flags}: {piece}"
            rest = rest.partition(squeeze(piece))[2] if piece.strip() else rest


@pages_with(*QUOTED)
def test_quotations_are_current(page):
    def squeeze(text):
        return "".join(text.split())

    for snippet in snippets_of(page):
        if snippet.language in QUOTED:
            sources = "".join(
                squeeze(file.read_text())
                for folder in ("examples", "include", "lib")
                for file in (ROOT / folder).rglob(QUOTED[snippet.language])
            )
            for piece in snippet.code.split("..."):
                is_current = squeeze(piece) in sources
                assert is_current, f"{snippet.place}: {piece}"


def test_every_language_is_checked():
    known = {"", "mlir", *RUN, *QUOTED}
    snippets = [snippet for page in PAGES for snippet in snippets_of(page)]
    assert [s.place for s in snippets if s.language not in known] == []


def test_links_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}

    broken = []
    for page in PAGES:
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
