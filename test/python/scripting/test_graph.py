"""Drawing. Graphviz renders only where it is installed."""

import re
import shutil
from xml.etree import ElementTree

import pytest

import pdop

HOSTILE = r'"]; evil -> {x} [URL="u" <b>&lt;\N\l é' + "\\"
QUOTED = "".join(f"\\{byte:02X}" for byte in HOSTILE.encode())
LOOP = f"""
!t = tensor<f32>
func.func @"{QUOTED}"(%x: !t {{pd_op.name = "{QUOTED}"}}, %go: tensor<i1>) -> !t {{
  %w = pd_op.parameter "{QUOTED}" dense<1.0> : !t
  %0 = pd_op.while %go, %x : (tensor<i1>, !t) -> !t {{
  ^bb0(%y: !t):
    %1 = pd_op.if %go : tensor<i1> -> !t {{
      %2 = pd_op.add %y, %w : (!t, !t) -> !t loc("{QUOTED}")
      pd_op.yield %2 : !t
    }} else {{
      %2 = pd_op.relu %y : (!t) -> !t loc("\\00\\0A\\1B\\FF{"x" * 20000}")
      pd_op.yield %2 : !t
    }}
    pd_op.yield %go, %1 : tensor<i1>, !t
  }}
  return %0 : !t
}}
"""
STRING = r'"(?:[^"\\]|\\.)*"'


def test_nodes_have_shapes_and_layouts(digits):
    before = pdop.to_dot(digits)
    assert (
        "f32[x[0], 32, max(1, x[2] floordiv 2), max(1, x[3] floordiv 2)] NCHW" in before
    )
    assert r'label="x\nf32[x[0], 1, x[2], x[3]] NCHW"' in before
    assert "NHWC" not in before and r"→ f32[x[0], 10]" + '"' in before
    after = pdop.to_dot(pdop.run_passes(digits, "pd-graph-pipeline"))
    assert (
        "f32[x[0], max(1, x[2] floordiv 2), max(1, x[3] floordiv 2), 32] NHWC" in after
    )
    assert after.count('label="fused"') == str(digits).count("pd_op.fused")


def test_lowered_ir_is_drawn(chain):
    pdop.run_passes(chain, "convert-pd-to-linalg")
    assert 'label="linalg.generic"' in pdop.to_dot(chain)


def test_regions_are_clusters_and_names_stay_labels(parse, tmp_path):
    pdop.draw(parse(LOOP), tmp_path / "g.dot")
    text = (tmp_path / "g.dot").read_text()
    titles = re.findall(rf"cluster_\d+ {{\s*label=({STRING})", text)
    assert titles[1:] == ['"while"', '"body"', '"if"', '"then"', '"else"']
    assert text.count("evil") == 4
    assert "evil" not in re.sub(STRING, "", text)
    assert all(line.isprintable() and len(line) < 400 for line in text.splitlines())


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_names_as_they_are(parse, tmp_path):
    pdop.draw(parse(LOOP), tmp_path / "g.svg")
    texts = ElementTree.parse(tmp_path / "g.svg").findall(".//{*}text")
    assert sum(HOSTILE in element.text for element in texts) == 4


def test_rendering_says_what_it_needs(chain, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(pdop.Error, match="`dot` is not on PATH"):
        pdop.draw(chain, tmp_path / "g.png")
    with pytest.raises(pdop.Error, match="suffix"):
        pdop.draw(chain, tmp_path / "g.jpeg")
    assert not list(tmp_path.iterdir())
