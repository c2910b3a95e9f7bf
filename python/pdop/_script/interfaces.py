"""What an op says about itself."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from mlir import ir

from .._error import Error
from . import _native
from .handles import Op, checked_op
from .shapes import Shape, Shapes

Layout: TypeAlias = Literal["NCHW", "NHWC"]


@dataclass(frozen=True)
class ShapeRule:
    """An op's shape rule, applied to its operands' types and constants alone.

    An operand that is no tensor has the shape None.
    """

    operands: list[Shape | None]
    results: list[Shape]
    constraints: list[str]


@dataclass(frozen=True)
class LayoutRule:
    """How an op treats images, the rank-4 tensors that are NCHW or NHWC.

    `current` is the layout that it assumes, and `preferred` the one that it is faster
    in. `operands` and `results` are those that carry the layout.
    """

    current: Layout | None
    preferred: Layout | None
    can_change: bool
    operands: list[ir.Value]
    results: list[ir.Value]


def decomposition(op: Op) -> ir.Module | None:
    """A new module whose function computes `op` from simpler ops.

    None if `op` is not composite. The function leaves out each result that the rule
    does not supply, such as batch norm's `reserve_space`.
    """
    return _native.isolate_decomposition(checked_op(op))


def shape_rule(op: Op) -> ShapeRule | None:
    """None if `op` has no shape rule. `Shapes` gives the shapes in a whole function."""
    module = _native.isolate_shape_rule(checked_op(op))
    if module is None:
        return None
    shapes = Shapes(module)
    *_, copy, _ = module.body.operations[0].regions[0].blocks[0]
    return ShapeRule(
        [
            shapes[value] if ir.RankedTensorType.isinstance(value.type) else None
            for value in copy.operands
        ],
        [shapes[value] for value in copy.results],
        shapes.constraints,
    )


def layout_rule(op: Op, policy: str = "cpu") -> LayoutRule | None:
    """None if `op` has no layout rule. `policy` is as for `pd-auto-layout`."""
    if policy not in ("cpu", "paddle"):
        raise Error(f"policy must be cpu or paddle, not {policy!r}")
    op = checked_op(op)
    rule = _native.layout_rule(op, policy == "paddle")
    if rule is None:
        return None
    current, preferred, can_change, operands, results = rule
    return LayoutRule(
        current,
        preferred,
        can_change,
        list(op.operands)[:operands],
        list(op.results)[:results],
    )
