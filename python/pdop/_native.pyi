import enum
from collections.abc import Sequence

import numpy as np
from mlir import ir
from numpy.typing import NDArray

class Error(Exception): ...

class Backend(enum.Enum):
    auto = 0
    linalg = 1
    onednn = 2

class DimSpec:
    def __init__(
        self, name: str, min: int | None, max: int | None, multiple_of: int | None, /
    ) -> None: ...

type _InputFacts = dict[str, list[DimSpec]]

class TensorSpec:
    @property
    def name(self) -> str: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def dtype(self) -> str: ...

class ProfileEvent:
    @property
    def label(self) -> str: ...
    @property
    def implementation(self) -> str: ...
    @property
    def seconds(self) -> float: ...

class Model:
    @property
    def inputs(self) -> list[TensorSpec]: ...
    @property
    def outputs(self) -> list[TensorSpec]: ...
    @property
    def threads(self) -> int: ...
    def run(
        self, arrays: Sequence[NDArray[np.unsignedinteger]], profile: bool, /
    ) -> tuple[list[NDArray[np.unsignedinteger]], list[ProfileEvent]]: ...

def register_dialects(registry: ir.DialectRegistry, /) -> None: ...
def register_passes() -> None: ...
def load(path: bytes, dims: _InputFacts, context: ir.Context, /) -> ir.Module: ...
def compile_path(
    path: bytes, backend: Backend, cpu: str, dims: _InputFacts, threads: int, /
) -> Model: ...
def compile_module(
    module: ir.Module, backend: Backend, cpu: str, dims: _InputFacts, threads: int, /
) -> Model: ...
