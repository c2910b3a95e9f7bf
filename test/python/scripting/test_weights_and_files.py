"""Weights as arrays, and saving modules."""

import ml_dtypes
import numpy as np
import pytest
from mlir import ir

import pdop
from pdop.dialects import pd_op

DTYPES = [bool, "u1", "i1", "i2", "i4", "i8", "f2", ml_dtypes.bfloat16, "f4", "f8"]


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("suffix", [".mlir", ".mlirbc"])
def test_weights_round_trip(chain, tmp_path, dtype, suffix):
    random = np.random.default_rng(0)
    arrays = {
        f'a "{shape}" é\n': random.integers(0, 3, shape).astype(dtype)
        for shape in [(), (1,), (0, 3), (3, 5), (9, 20)]
    } | {"splat": np.ones((2, 3), dtype)}
    with ir.InsertionPoint(next(pdop.walk(chain, pd_op.ReluOp))):
        for name, array in arrays.items():
            pd_op.parameter(name, np.zeros_like(array))
    weights = pdop.Weights(chain)
    for name, array in arrays.items():
        weights[name] = array.copy(order="F")
    pdop.save(chain, tmp_path / f"é m{suffix}")
    with chain.context:
        reloaded = pdop.Weights(pdop.load(tmp_path / f"é m{suffix}"))
    assert list(reloaded) == list(arrays)
    for name, array in arrays.items():
        np.testing.assert_array_equal(reloaded[name], array, strict=True)


def test_a_replaced_weight_reaches_the_compiled_model(digits, tmp_path):
    weights = pdop.Weights(digits)
    pdop.run_passes(digits, "cse")
    weights["linear_0.w_0"] = weights["linear_0.w_0"] * 0
    weights["linear_0.b_0"] = np.log(np.arange(1, 11)).astype(">f4")
    pdop.save(digits, tmp_path / "m.mlirbc")
    (scores,) = pdop.compile(tmp_path / "m.mlirbc")(np.ones((1, 1, 8, 8), "f"))
    np.testing.assert_allclose(scores[0], np.arange(1, 11) / 55, 1e-5)


def test_wrong_weights_raise(digits):
    weights = pdop.Weights(digits)
    for array in np.zeros(10), np.zeros(11, "f"):
        with pytest.raises(pdop.Error, match=r"'linear_0.b_0' is float32\[10\], not"):
            weights["linear_0.b_0"] = array
    with pytest.raises(KeyError):
        weights["nothing"] = np.zeros(10, "f")
    with pytest.raises(ValueError, match="read-only"):
        weights["linear_0.b_0"][0] = 1


def test_constants_of_every_kind_are_read(digits, parse):
    pool = next(pdop.walk(digits, pd_op.Pool2dOp))
    assert pdop.constant_value(pool.operands[1]).tolist() == [2, 2]
    assert pdop.constant_value(pool.x) is None
    elided = parse("%0 = pd_op.constant dense_resource<gone> : tensor<99xf32>")
    with pytest.raises(pdop.Error, match="elided"):
        pdop.constant_value(next(pdop.walk(elided)))


@pytest.mark.parametrize("suffix", [".mlir", ".mlirbc"])
def test_saving_keeps_layers_and_weights(digits, tmp_path, suffix):
    pdop.save(digits, tmp_path / f"m{suffix}")
    reloaded = pdop.load(tmp_path / f"m{suffix}")
    assert pdop.to_dot(reloaded) == pdop.to_dot(digits)
    np.testing.assert_equal(dict(pdop.Weights(reloaded)), dict(pdop.Weights(digits)))


def test_a_failed_save_leaves_the_old_file(digits, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "m.mlir"
    path.write_text("old")
    for wrong, message in ("m.txt", "suffix"), ("no/m.mlir", "No such file"):
        with pytest.raises(pdop.Error, match=message):
            pdop.save(digits, tmp_path / wrong)
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(pdop.Error, match="No space left"):
        pdop.save(digits, path)
    next(pdop.walk(digits, pd_op.SoftmaxOp)).axis = 7
    with pytest.raises(pdop.Error, match="softmax"):
        pdop.save(digits, path)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"


def test_a_dump_has_no_weights(digits):
    assert len(pdop.dump(digits)) < len(str(digits)) / 5
    assert "/Sequential/Linear/" in pdop.dump(digits, locations=True)
