"""Rewrite patterns, and applying them until nothing changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from mlir import ir

from .._error import Error
from . import _native, handles
from .navigation import OpKind, op_names
from .rewriter import Replacement, Rewriter

PatternFunction: TypeAlias = Callable[[Any, Rewriter], Replacement | bool | None]

# Patterns that multiply ops would fill the memory long before their last round. So
# each round allowed adds this share of the first ops, and a few more, to a budget.
_GROWTH_PER_ROUND = 0.2
_SPARE_OPS_PER_ROUND = 40


@dataclass(frozen=True)
class Pattern:
    """A function, and the names of the ops that it is tried on. See `pattern`."""

    function: PatternFunction
    roots: frozenset[str]

    @property
    def name(self) -> str:
        return name_of(self.function)

    def __call__(self, op: Any, rewriter: Rewriter) -> Replacement | bool | None:
        return self.function(op, rewriter)


def pattern(*kinds: OpKind) -> Callable[[PatternFunction], Pattern]:
    """Makes a pattern of a function `(op, rewriter)`, for ops of these kinds or all.

    New ops go before `op`, and get its location. The function may return the values
    that replace `op`, or use the rewriter, or set attributes, or do nothing.
    """
    if len(kinds) == 1 and callable(kinds[0]) and not isinstance(kinds[0], type):
        raise Error("write @pdop.pattern(OpClass), or @pdop.pattern() for every op")
    roots = op_names(kinds)
    return lambda function: Pattern(function, roots)


def name_of(function: Callable[..., object]) -> str:
    function = getattr(function, "func", function)  # A `functools.partial` has no name.
    return str(getattr(function, "__name__", type(function).__name__))


def apply_patterns(
    patterns: Sequence[Pattern], module: ir.Module, rewriter: Rewriter, max_rounds: int
) -> None:
    """Tries the patterns on each op in order, until a round changes nothing."""
    root = module.operation
    ops = _erase_dead_ops(root)
    max_ops = len(ops) + max_rounds * (
        _GROWTH_PER_ROUND * len(ops) + _SPARE_OPS_PER_ROUND
    )
    for _ in range(max_rounds):
        before = _native.FingerPrint(root)
        for op in ops:
            _try_patterns(patterns, op, rewriter)
        try:
            _native.verify(root)
        except Error:
            return  # The pipeline verifies too, and names the step.
        remaining = _erase_dead_ops(root)
        # Until now `ops` has kept new ops from the addresses of erased ones.
        if before.matches(_native.FingerPrint(root)):
            return
        ops = remaining
        if len(ops) > max_ops:
            break
    names = ", ".join(pattern.name for pattern in patterns)
    raise Error(
        f"the patterns ({names}) do not converge within max_rounds={max_rounds}; "
        f"the module now has {len(ops)} ops"
    )


def _try_patterns(
    patterns: Sequence[Pattern], op: ir.Operation, rewriter: Rewriter
) -> None:
    for candidate in patterns:
        if not handles.is_alive(op):
            return
        if (candidate.roots and op.name not in candidate.roots) or _native.is_dead(op):
            continue
        subject = handles.describe(op)
        try:
            with rewriter.before(op):
                replacement = candidate(op.opview, rewriter)
            if replacement is not None and not isinstance(replacement, bool):
                rewriter.replace(op, replacement)
        except Exception as error:
            error.add_note(f"in the pattern {candidate.name}, on {subject}")
            raise


def _erase_dead_ops(root: ir.Operation) -> list[ir.Operation]:
    """Returns the ops that remain."""
    ops = _native.nested_ops(root)
    for op in reversed(ops):
        if _native.is_dead(op):
            handles.erase(op)
    return list(filter(handles.is_alive, ops))
