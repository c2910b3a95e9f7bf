from pathlib import Path

import pytest
from mlir import ir

from harness.cases import all_cases

CHAIN = """
func.func @model(%x: tensor<?x4xf32> {pd_op.name = "x"}) -> tensor<?x4xf32> {
  %0 = pd_op.sigmoid %x : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = pd_op.multiply %x, %0 : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %2 = pd_op.relu %1 : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}
"""


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def context():
    import pdop  # noqa: F401  It registers the dialects.

    context = ir.Context()
    context.enable_multithreading(False)
    return context


@pytest.fixture(scope="session")
def samples(root, context, references):
    """One op of each kind, from Paddle's exports and the dialect's lit tests."""
    import pdop

    valid = [case for case in all_cases() if not (case.always_raises or case.xfail)]
    cases = set({op: case for case in valid for op in case.ops}.values())
    references.prepare(cases)
    files = [references.of_case(case, case.modes[0]).directory for case in cases]
    files += (root / "test/Dialect/PdOp").glob("ops*.mlir")
    with context:
        modules = [pdop.load(file) for file in sorted(files)]
    ops = {op.operation.name: op for module in modules for op in pdop.walk(module)}
    return [op for name, op in ops.items() if name.startswith("pd_op.")]


@pytest.fixture
def parse(context):
    return lambda text: ir.Module.parse(text, context)


@pytest.fixture
def chain(parse):
    """relu(x * sigmoid(x))"""
    return parse(CHAIN)


@pytest.fixture
def digits(root, context):
    import pdop

    with context:
        return pdop.load(root / "examples/digits/model")
