"""Whatever a model calls its inputs, outputs and layers stays text."""

import json
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

import pdop

NAME = '../"x"\n\x1b[2J\x9b\u202e%s%n é'
QUOTED = "".join(f"\\{byte:02X}" for byte in NAME.encode())
MODEL = f"""
func.func @model(%x: tensor<?xf32> {{pd_op.name = "{QUOTED}"}}, %y: tensor<?xf32>)
    -> (tensor<?xf32> {{pd_op.name = "{QUOTED}{"long" * 20_000}"}}) {{
  %0 = pd_op.add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
      loc("{QUOTED}")
  return %0 : tensor<?xf32>
}}
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "m.mlir").write_text(MODEL)


def is_printable(text):
    return all(line.isprintable() for line in text.split("\n"))


def test_python_keeps_names_and_escapes_messages():
    model = pdop.compile("m.mlir")
    x = np.ones(2, np.float32)
    assert model.inputs[0].name == NAME
    assert NAME in model.profile(x, x)[0].label
    assert repr(model).isprintable()
    for inputs in [(), (x[None], x), (x.astype(int), x), (x, np.ones(3, np.float32))]:
        with pytest.raises(pdop.Error, match=r"\\x1b\[2J") as caught:
            model(*inputs)
        assert str(caught.value).isprintable()


def test_pd_run_prints_and_writes_text():
    command = ["pd-run", "m.mlir", "--profile", "--trace=t.json", "--output=o.npz"]
    command += [f"--random-input={name}=2" for name in (NAME, "input_1")]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout.count(r"\x1b[2J") == 2
    assert is_printable(result.stdout)
    trace = json.loads(Path("t.json").read_text(encoding="ascii"))
    assert NAME in trace["traceEvents"][0]["name"]
    with zipfile.ZipFile("o.npz") as archive:
        (member,) = archive.namelist()
    assert member.startswith('.._"x"__[2J__%s%n élong')
    assert len(member.encode()) < 255


def test_a_path_cannot_be_cut_short():
    with pytest.raises(pdop.Error, match="null character"):
        pdop.load("m.mlir\0.txt")
