"""The rewriter, used well and carelessly."""

import gc
import itertools

import numpy as np
import pytest
from mlir import ir
from mlir.passmanager import PassManager

import pdop
from pdop.dialects import pd_op


def names(module):
    return [op.operation.name.partition(".")[2] for op in pdop.walk(module)][1:-1]


def rewrite(module, change):
    """Calls `change(rewriter, sigmoid, multiply, relu)` as a pass."""
    pdop.run_passes(module, lambda m, r: change(r, *list(pdop.walk(m))[1:4]))


def test_replace_and_erase(chain):
    def fuse(rewriter, sigmoid, multiply, relu):
        with rewriter.before(multiply):
            rewriter.replace(multiply, pd_op.silu(multiply.x))
        rewriter.erase(sigmoid)

    rewrite(chain, fuse)
    assert names(chain) == ["silu", "relu"]


def test_replace_uses_spares_what_computes_the_replacement(chain):
    def quantize(rewriter, sigmoid, multiply, relu):
        with rewriter.after(sigmoid):
            rounded = pd_op.divide(pd_op.round(pd_op.multiply(sigmoid, 4)), 4)
        rewriter.replace_uses(sigmoid, rounded)

    rewrite(chain, quantize)
    x = np.float32([[-1, 0.3, 1, 2]])
    expected = np.maximum(x * np.round(4 / (1 + np.exp(-x))) / 4, 0)
    np.testing.assert_allclose(pdop.compile(chain)(x)[0], expected, rtol=1e-6)


def test_a_replacement_may_be_less_static(chain):
    def reshape(rewriter, sigmoid, multiply, relu):
        with rewriter.before(relu):
            vague = pd_op.reshape(relu.x, pd_op.shape64(relu.x))
        assert vague.type != relu.out.type
        rewriter.replace(relu, vague)

    rewrite(chain, reshape)
    x = np.float32([[-1, 0, 1, 2]])
    np.testing.assert_allclose(pdop.compile(chain)(x)[0], x / (1 + np.exp(-x)), 1e-5)


def test_set_operand_and_decompose(chain):
    def change(rewriter, sigmoid, multiply, relu):
        rewriter.set_operand(multiply, 0, sigmoid)
        rewriter.decompose(sigmoid)
        assert multiply.x == multiply.y

    rewrite(chain, change)
    assert "sigmoid" not in names(chain) and "exp" in names(chain)


def build_before(rewriter, op, build):
    with rewriter.before(op):
        return build()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda r, s, m, u: r.erase(s), "result 0 is used by pd_op.multiply"),
        (lambda r, s, m, u: s.operation.erase(), "is used by pd_op.multiply"),
        (lambda r, s, m, u: r.erase(s.out), "must be an operation"),
        (lambda r, s, m, u: r.erase(s.operation.parent.parent), "not inside"),
        (lambda r, s, m, u: r.replace(s, []), "has 1 results, but got 0"),
        (lambda r, s, m, u: r.replace(s, [s.x, s.x]), "has 1 results, but got 2"),
        (lambda r, s, m, u: r.replace(s, None), "is used"),
        (lambda r, s, m, u: r.replace(s, 1.0), "must be a value, not float"),
        (lambda r, s, m, u: r.replace(s, s), "with its own result"),
        (lambda r, s, m, u: r.replace(s, m), "not dominated"),
        (lambda r, s, m, u: r.replace(s, u.out), "not dominated"),
        (lambda r, s, m, u: r.set_operand(s, 0, u), "does not dominate"),
        (lambda r, s, m, u: r.set_operand(s, 0, s), "does not dominate"),
        (lambda r, s, m, u: r.set_operand(s, 1, s.x), "has no operand 1"),
        (lambda r, s, m, u: r.decompose(m), "is not composite"),
        (lambda r, s, m, u: pd_op.relu(s), "needs an insertion point"),
        (
            lambda r, s, m, u: build_before(r, s, lambda: pd_op.relu(u)),
            "does not dominate the insertion point",
        ),
    ],
    ids=itertools.count(),
)
def test_a_mistake_raises_and_changes_nothing(chain, mistake, message):
    before = str(chain)
    with pytest.raises(pdop.Error, match=message):
        rewrite(chain, mistake)
    assert str(chain) == before


@pytest.mark.parametrize("array", [np.ones((2, 4), "i"), np.ones((2, 5), "f")])
def test_a_replacement_of_another_type_raises(chain, array):
    def change(rewriter, sigmoid, multiply, relu):
        with rewriter.before(sigmoid):
            rewriter.replace(sigmoid, pd_op.constant(array))

    with pytest.raises(pdop.Error, match="cannot be replaced with one of"):
        rewrite(chain, change)


def assert_stale(rewriter, module, op, value):
    gc.collect()
    last = list(pdop.walk(module))[-1]
    for use in [
        lambda: rewriter.erase(op),
        lambda: rewriter.replace(op, last.operands[0]),
        lambda: rewriter.replace_uses(last.operands[0], value),
        lambda: rewriter.set_operand(last, 0, value),
        lambda: build_before(rewriter, op, None),
        lambda: build_before(rewriter, last, lambda: pd_op.relu(value)),
        lambda: build_before(rewriter, last, lambda: pd_op.relu(op)),
        lambda: pdop.constant_value(value),
        lambda: pdop.producer(value),
        lambda: pdop.layout_rule(op),
        lambda: pdop.Shapes(module)[value],
    ]:
        with pytest.raises(pdop.Error, match="stale"):
            use()


def test_what_was_erased_is_stale(chain):
    def change(rewriter, sigmoid, multiply, relu):
        value, lists = relu.out, [relu.results, relu.operands]
        rewriter.replace(relu, relu.x)
        for values in lists:
            with pytest.raises(pdop.Error, match="stale"):
                rewriter.replace(sigmoid, values)
        assert_stale(rewriter, chain, relu, value)
        # Upstream reads these without a check.
        assert str(value.type) == "tensor<?x4xf32>" and "relu" in str(value)
        with pytest.raises(RuntimeError, match="invalidated"):
            _ = relu.x

    rewrite(chain, change)


def test_what_is_held_across_a_native_pass_is_stale(chain):
    sigmoid = next(pdop.walk(chain, pd_op.SigmoidOp))
    result, argument = sigmoid.out, sigmoid.x

    def use_them(module, rewriter):
        for value in result, argument:
            assert_stale(rewriter, module, sigmoid, value)
            assert str(value.type) == "tensor<?x4xf32>"

    pdop.run_passes(chain, ["pd-decompose", use_them])


def test_what_is_held_across_upstreams_pass_manager_is_stale(chain):
    def change(rewriter, sigmoid, multiply, relu):
        value = sigmoid.out
        PassManager.parse("builtin.module(func.func(pd-decompose))").run(
            chain.operation
        )
        assert_stale(rewriter, chain, sigmoid, value)

    rewrite(chain, change)


def test_a_stale_value_given_to_upstream_fails_the_step(chain):
    def change(rewriter, sigmoid, multiply, relu):
        value, terminator = relu.out, pdop.users(relu)[0]
        rewriter.replace(relu, relu.x)
        terminator.operands[0] = value

    with pytest.raises(pdop.Error, match="operand #0 was erased"):
        rewrite(chain, change)
    gc.collect()
    assert "func.return" in str(chain)


def test_an_erased_insertion_point_raises(chain):
    def change(rewriter, sigmoid, multiply, relu):
        with rewriter.before(relu):
            rewriter.replace(relu, multiply)
            pd_op.exp(multiply)

    with pytest.raises(pdop.Error, match=r"insertion point .* is stale"):
        rewrite(chain, change)


@pytest.mark.parametrize("loop", ["block", "walk", "pre-order walk", "pdop.walk"])
def test_a_loop_may_erase_the_next_op(chain, loop):
    visited = []

    def erase_next(module, rewriter):
        def visit(op):
            visited.append(op.operation.name)
            if op.operation.name == "pd_op.sigmoid":
                rewriter.replace(pdop.users(op)[0], op)
            return ir.WalkResult.ADVANCE

        function = module.body.operations[0]
        if loop == "walk":
            function.walk(visit)
        elif loop == "pre-order walk":
            function.walk(visit, ir.WalkOrder.PRE_ORDER)
        else:
            for op in function.entry_block if loop == "block" else pdop.walk(module):
                visit(op)

    upstream = ir.Block.__iter__
    pdop.run_passes(chain, erase_next)
    assert [n for n in visited if "pd_op" in n] == ["pd_op.sigmoid", "pd_op.relu"]
    assert ir.Block.__iter__ == upstream


def test_a_rewriter_is_for_one_pass_of_one_module(chain, digits):
    kept = []
    pdop.run_passes(chain, lambda module, rewriter: kept.append(rewriter))
    with pytest.raises(pdop.Error, match="has ended"):
        kept[0].erase(next(pdop.walk(chain)))
    foreign = next(pdop.walk(digits, pd_op.ReluOp))
    with pytest.raises(pdop.Error, match="not inside the module"):
        rewrite(chain, lambda r, s, m, u: r.replace(s, foreign))


def test_ops_from_walk_keep_their_module_alive(root):
    ops = list(pdop.walk(pdop.load(root / "examples/digits/model"), "pd_op.softmax"))
    gc.collect()
    assert str(ops[0].out.type) == "tensor<?x10xf32>"
