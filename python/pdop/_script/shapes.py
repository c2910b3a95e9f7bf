"""Symbolic shapes."""

import operator
from collections.abc import Mapping, Sequence
from typing import SupportsIndex, TypeAlias, overload

from mlir import ir

from .._error import Error
from . import _native
from .handles import Op, ValueLike, checked_root, checked_value, owner_of

Shape: TypeAlias = tuple["int | Extent", ...]
InputShapes: TypeAlias = Mapping[str, Sequence[int]]


class Extent:
    """A size that depends on the inputs. It takes `+`, `-`, `*`, and `//` by an int.

    `==` is true where two are provably equal. A result that is constant is an `int`.
    """

    def __init__(self, analysis: _native.FunctionShapes, expr: _native.DimExpr) -> None:
        self._analysis = analysis
        self._expr = expr

    def __repr__(self) -> str:
        return self._analysis.format(self._expr)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Extent)
            and other._analysis is self._analysis
            and self._expr.equals(other._expr)
        )

    def __hash__(self) -> int:
        return hash(self._expr.hash)

    def __add__(self, other: "SupportsIndex | Extent") -> "int | Extent":
        return _wrap(self._analysis, self._expr.add(_unwrap(self._analysis, other)))

    def __mul__(self, other: "SupportsIndex | Extent") -> "int | Extent":
        product = self._expr.multiply(_unwrap(self._analysis, other))
        return _wrap(self._analysis, product)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "int | Extent":
        return self * -1

    def __sub__(self, other: "int | Extent") -> "int | Extent":
        return self + -other

    def __rsub__(self, other: int) -> "int | Extent":
        return -self + other

    def __floordiv__(self, divisor: SupportsIndex) -> "int | Extent":
        if not 0 < operator.index(divisor) < 2**63:
            raise Error(f"an extent's divisor must be positive, not {divisor}")
        return _wrap(self._analysis, self._expr.floor_divide(operator.index(divisor)))


class Shapes:
    """The shape of each tensor in a function, as it was when this was made.

    For a module, the function is the one that `compile` would run. The IR is not
    changed.
    """

    def __init__(self, function: ir.Module | Op) -> None:
        self._analysis = _native.FunctionShapes(_find_function(checked_root(function)))
        # The analysis holds values, which must not outlive their module.
        _native.keep_alive(self._analysis, function)
        self._shapes = {
            value: (value, exprs) for value, exprs in self._analysis.shapes.items()
        }
        self._inputs = {
            name: [None if extent < 0 else extent for extent in value.type.shape]
            for name, value in self._analysis.inputs
        }

    def __getitem__(self, value: ValueLike) -> Shape:
        """A tensor's shape, in which a static extent is an `int`."""
        key, exprs = self._shapes.get(checked_value(value), (None, []))
        # A new value may have the address of one that MLIR has freed.
        if key is None or owner_of(key) is None:
            raise Error("the value is not a tensor that the analysis has seen")
        return tuple(_wrap(self._analysis, expr) for expr in exprs)

    @property
    def constraints(self) -> list[str]:
        """What the function requires of its inputs, beyond their types."""
        return self._analysis.constraints

    @overload
    def evaluate(self, what: int | Extent, inputs: InputShapes) -> int | None: ...
    @overload
    def evaluate(
        self, what: Sequence[int | Extent] | ValueLike, inputs: InputShapes
    ) -> tuple[int | None, ...]: ...
    def evaluate(
        self,
        what: int | Extent | Sequence[int | Extent] | ValueLike,
        inputs: InputShapes,
    ) -> int | tuple[int | None, ...] | None:
        """Computes an extent, a shape or a tensor's shape from each input's shape.

        An extent that depends on data is None. Shapes that break a constraint raise.
        """
        if isinstance(what, ir.Value | ir.OpView | ir.Operation):
            what = self[what]
        extents = what if isinstance(what, Sequence) else [what]
        values = self._analysis.evaluate(
            [_unwrap(self._analysis, extent) for extent in extents], self._bind(inputs)
        )
        return tuple(values) if isinstance(what, Sequence) else values[0]

    def _bind(self, inputs: InputShapes) -> list[list[int]]:
        for name in inputs:
            if name not in self._inputs:
                raise Error(f"there is no input {name!r} among {list(self._inputs)}")
        shapes = []
        for name, declared in self._inputs.items():
            if name not in inputs and None in declared:
                raise Error(f"the shape of input {name!r} is missing")
            try:
                shape = list(map(operator.index, inputs.get(name, declared)))  # type: ignore[arg-type]
            except TypeError as error:
                raise Error(f"the shape of input {name!r} must be integers") from error
            if len(shape) != len(declared) or not all(
                0 <= extent < 2**63 and fixed in (None, extent)
                for extent, fixed in zip(shape, declared, strict=True)
            ):
                expected = str(declared).replace("None", "?")
                raise Error(f"input {name!r} must have shape {expected}, not {shape}")
            shapes.append(shape)
        return shapes


def _wrap(analysis: _native.FunctionShapes, expr: _native.DimExpr) -> int | Extent:
    return Extent(analysis, expr) if expr.constant is None else expr.constant


def _unwrap(
    analysis: _native.FunctionShapes, extent: SupportsIndex | Extent
) -> _native.DimExpr:
    if not isinstance(extent, Extent):
        if abs(number := operator.index(extent)) >= 2**63:
            raise Error("a size overflows 64 bits")
        return _native.DimExpr(number)
    if extent._analysis is not analysis:
        raise Error("the extent comes from another pdop.Shapes")
    return extent._expr


def _find_function(root: ir.Operation) -> ir.Operation:
    if root.name == "func.func":
        return root
    if root.name != "builtin.module":
        raise Error(f"expected a module or a func.func, not {root.name}")
    functions = {
        op.attributes["sym_name"].value_bytes: op
        for op in root.regions[0].blocks[0]
        if op.operation.name == "func.func"
    }
    public = [
        op
        for name, op in functions.items()
        if len(op.regions[0].blocks) > 0
        and "sym_visibility" not in op.attributes
        and (name != b"main" or len(functions) == 1)
    ]
    if b"model" not in functions and len(public) != 1:
        raise Error(f"the module has {len(public)} public functions; pass one of them")
    return (functions[b"model"] if b"model" in functions else public[0]).operation
