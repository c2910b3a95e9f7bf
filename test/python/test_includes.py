"""utils/check_includes.py."""

import subprocess
import sys

import pytest

from snippets import ROOT


@pytest.mark.parametrize(
    ("file", "included", "fault"),
    [
        ("Analysis/A.cpp", "PdOp/Dialect/PdOp/Dialect.h", ""),
        ("Codegen/Emit/A.cpp", "../Bands/B.h", "Codegen/Emit may not include"),
        ("Dialect/PdOp/Ops/A.cpp", "PdOp/Analysis/B.h", "Dialect/PdOp may not include"),
        ("Runtime/A.cpp", "PdOp/Dims/B.h", "Runtime may not include"),
        ("Elsewhere/A.cpp", "B.h", "its folder has no place"),
    ],
)
def test_includes_must_run_one_way(file, included, fault, tmp_path):
    for name, text in ("Codegen/Bands/B.h", ""), (file, f'#include "{included}"\n'):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    command = [sys.executable, ROOT / "utils/check_includes.py", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == bool(fault)
    assert fault in result.stdout
