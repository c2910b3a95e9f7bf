"""Running a compiled model through handles."""

import copy
import functools
from collections.abc import Sequence
from typing import NoReturn, overload

from numpy.typing import ArrayLike

from ._config import Config
from ._tensor import Result, Tensor
from ._types import InferenceError, raising_inference_errors


class Predictor:
    """A compiled model and its handles. Give each thread its own `clone`."""

    def __init__(self, config: Config, /) -> None:
        if not isinstance(config, Config):
            raise TypeError(f"expected a pdop.inference.Config, not {type(config)}")
        self._model = self._running = config._compile()
        # Clones share this, and later changes to the config must not reach it.
        self._open_model = functools.cache(
            functools.partial(type(config)(config)._compile, open_inputs=True)
        )
        self._make_handles()

    def get_input_names(self) -> list[str]:
        return [spec.name for spec in self._model.inputs]

    def get_output_names(self) -> list[str]:
        return [spec.name for spec in self._model.outputs]

    def get_input_handle(self, name: str, /) -> Tensor:
        return self._inputs[_position("input", name, self.get_input_names())]

    def get_output_handle(self, name: str, /) -> Tensor:
        return self._outputs[_position("output", name, self.get_output_names())]

    @overload
    def run(self) -> None: ...
    @overload
    def run(self, inputs: Sequence[ArrayLike]) -> list[Result]: ...
    def run(self, inputs: Sequence[ArrayLike] | None = None) -> list[Result] | None:
        """Runs the model on the input handles, and fills the output handles.

        Given `inputs`, in the order of `get_input_names`, it puts those in the handles
        first, and returns the outputs too.
        """
        # A run that fails must not leave the previous results to be read as its own.
        for handle in self._outputs:
            handle._array = None
        if inputs is not None:
            self._share_inputs(inputs)
        arrays = [handle._as_input() for handle in self._inputs]
        # Paddle does not check the extents that a program declares.
        if any(handle._defies_declaration() for handle in self._inputs):
            self._running = self._open_model()
        else:
            self._running = self._model
        with raising_inference_errors():
            outputs = self._running(*arrays)
        for handle, array in zip(self._outputs, outputs, strict=True):
            handle._hold(array)
        return None if inputs is None else [array.view(Result) for array in outputs]

    def clone(self) -> "Predictor":
        """Returns a predictor with empty handles, that shares the code and weights."""
        clone = copy.copy(self)
        clone._make_handles()
        return clone

    def try_shrink_memory(self) -> int:
        """Frees what recent runs have not kept needing. Returns 0, like Paddle."""
        with raising_inference_errors():
            self._running._handle.trim_memory()
        return 0

    def clear_intermediate_tensor(self) -> None:
        """Does nothing, since no intermediate tensor outlives a run."""

    def register_input_hook(self, hook: object, /) -> NoReturn:
        """Is an error: ops are fused, so the tensors between them do not exist."""
        raise InferenceError("hooks are not supported, because PdOp fuses ops")

    register_output_hook = register_input_hook

    def _make_handles(self) -> None:
        self._inputs = [Tensor(spec, is_input=True) for spec in self._model.inputs]
        self._outputs = [Tensor(spec, is_input=False) for spec in self._model.outputs]

    def _share_inputs(self, inputs: Sequence[ArrayLike]) -> None:
        if not isinstance(inputs, list | tuple):
            raise TypeError(f"run takes a list of inputs, not {type(inputs)}")
        if len(inputs) != len(self._inputs):
            raise InferenceError(
                f"run was given {len(inputs)} inputs, "
                f"but the model takes {self.get_input_names()}"
            )
        for handle, data in zip(self._inputs, inputs, strict=True):
            handle.share_external_data(data)


class PredictorPool:
    """A predictor and its clones, one for each of `size` threads."""

    def __init__(self, config: Config, size: int = 1, /) -> None:
        if size < 1:
            raise InferenceError(f"a pool's size must be at least 1, not {size}")
        first = Predictor(config)
        self._predictors = [first, *(first.clone() for _ in range(size - 1))]

    def retrieve(self, index: int, /) -> Predictor:
        if not 0 <= index < len(self._predictors):
            raise InferenceError(
                f"there is no predictor {index} in a pool of {len(self._predictors)}"
            )
        return self._predictors[index]


def create_predictor(config: Config, /) -> Predictor:
    """Compiles the model that `config` names, once for all of its input shapes."""
    return Predictor(config)


def _position(kind: str, name: str, names: list[str]) -> int:
    if name not in names:
        raise InferenceError(f"there is no {kind} {name!r}; the model has {names}")
    return names.index(name)
