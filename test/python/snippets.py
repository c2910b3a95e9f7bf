"""Finds the code blocks of the README and the docs."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@dataclass(frozen=True)
class Snippet:
    language: str
    code: str
    page: Path
    line: int

    @property
    def place(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"

    @property
    def installs(self):
        """Such blocks take minutes, and test_installation.py runs them."""
        pattern = r"^(micromamba|pip|\./dev exec cmake|\./dev wheel)\b"
        return self.language == "sh" and bool(re.search(pattern, self.code, re.M))


def snippets_of(page):
    text = page.read_text()
    return [
        Snippet(
            block[1],
            textwrap.dedent(block[2]),
            page,
            text.count("\n", 0, block.end(1)) + 2,
        )
        for block in re.finditer(r"^ *```(\w*)\n(.*?)^ *```$", text, re.M | re.S)
    ]
