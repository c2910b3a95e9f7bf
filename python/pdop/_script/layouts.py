"""Finds the layout of each image, which types do not hold, for display."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from mlir import ir

from . import _native
from .interfaces import Layout, layout_rule

_TRANSPOSES: dict[tuple[int, ...], tuple[Layout, Layout]] = {
    (0, 2, 3, 1): ("NCHW", "NHWC"),
    (0, 3, 1, 2): ("NHWC", "NCHW"),
}

_Fact: TypeAlias = tuple[ir.Value, Layout]


def find_layouts(function: ir.Operation) -> dict[ir.Value, Layout]:
    """Spreads the layouts that some ops assume. What that does not reach has none."""
    pending: deque[_Fact] = deque()
    implied: dict[_Fact, list[_Fact]] = defaultdict(list)

    def link(first: _Fact, second: _Fact) -> None:
        implied[first].append(second)
        implied[second].append(first)

    for op in _native.nested_ops(function):
        if op.name == "pd_op.transpose":
            perm = tuple(axis.value % 4 for axis in op.attributes["perm"])
            if sides := _TRANSPOSES.get(perm):
                link((op.operands[0], sides[0]), (op.result, sides[1]))
            continue
        rule = layout_rule(op)
        if rule and rule.current:
            images = _images([*rule.operands, *rule.results])
            pending.extend((image, rule.current) for image in images)
        elif rule and not rule.can_change:
            continue
        for group in [[*rule.operands, *rule.results]] if rule else _passed_on(op):
            images = _images(group)
            for image in images[1:]:
                link((images[0], "NCHW"), (image, "NCHW"))
                link((images[0], "NHWC"), (image, "NHWC"))

    layouts: dict[ir.Value, Layout] = {}
    while pending:
        value, layout = fact = pending.popleft()
        if value not in layouts:
            layouts[value] = layout
            pending.extend(implied[fact])
    return layouts


def is_constant(value: ir.Value) -> bool:
    owner = value.owner
    return not isinstance(owner, ir.Block) and _native.is_constant(owner)


def _images(values: Iterable[ir.Value]) -> list[ir.Value]:
    # Ops in both layouts may share a constant.
    return [
        value
        for value in values
        if ir.RankedTensorType.isinstance(value.type)
        and value.type.rank == 4
        and not is_constant(value)
    ]


def _passed_on(op: ir.Operation) -> Iterator[tuple[ir.Value, ...]]:
    """The groups of values that are one tensor under several names."""
    if op.name in ("tensor.cast", "pd_op.stretch"):
        yield op.operands[0], op.result
    elif op.name == "pd_op.while":
        arguments = op.regions[0].blocks[0].arguments
        yield from zip(list(op.operands)[1:], arguments, op.results, strict=True)
    elif op.name == "pd_op.yield":
        # A loop yields its condition first.
        results = list(op.parent.results)
        yield from zip(reversed(list(op.operands)), reversed(results), strict=False)
