"""The three examples of scripting."""

import re
import runpy

import numpy as np
import pytest

import pdop


@pytest.fixture
def run(root, monkeypatch, capsys):
    def run_example(name, *arguments):
        monkeypatch.setattr("sys.argv", [name, *map(str, arguments)])
        assert not runpy.run_path(root / "examples" / name)["main"]()
        return capsys.readouterr().out

    return run_example


def errors_in(output):
    return [float(text) for text in re.findall(r"difference .*: (\S+)", output)]


def test_custom_fusion(run):
    output = run("custom_fusion.py")
    assert output.startswith("5 batch norms\n0 batch norms\n")
    assert max(errors_in(output)) < 1e-5


@pytest.mark.exhaustive
def test_custom_fusion_of_a_published_model(run, published_model):
    model = published_model("lcnet_x0_25_textline_ori")
    output = run("custom_fusion.py", model, "--shape", 1, 3, 80, 160)
    before, after = map(int, re.findall(r"(\d+) batch norms", output))
    assert before > 0 and after == 0


def test_cost_report(run, root):
    output = run("cost_report.py", "--input", "x=3x1x36x26")
    full, half, quarter = 36 * 26, 18 * 13, 9 * 6
    products = 16 * 9 * full + 32 * 16 * 9 * half + 640
    products += (32 * 25 + 32 * 32 + 64 * 32) * quarter
    assert f"Total FLOPs: {2 * 3 * products:,}\n" in output
    assert "x[0] * x[2] * x[3] * 288" in output
    # The first batch norm holds its operand and its result.
    assert f"peak: {2 * 3 * 16 * full * 4:,} bytes" in output
    weights = int(re.search(r"Weights: (\S+)", output)[1].replace(",", ""))
    file = root / "examples/digits/model/inference.pdiparams"
    assert 0.95 < weights / file.stat().st_size < 1


def test_build_model(run, tmp_path):
    output = run("build_model.py", "--save", tmp_path / "m.mlirbc")
    assert len(errors_in(output)) == 2 and max(errors_in(output)) < 1e-4
    assert pdop.Weights(pdop.load(tmp_path / "m.mlirbc"))["key"].dtype == np.float32
