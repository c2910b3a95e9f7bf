"""Running native passes, Python passes and patterns in one pipeline."""

import inspect
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, TypeAlias

from mlir import ir

from .._error import Error
from . import _native, handles
from .files import dump, write_atomically
from .guards import guarded_bindings
from .patterns import Pattern, apply_patterns, name_of
from .rewriter import Rewriter

Pass: TypeAlias = (
    Callable[[ir.Module], object] | Callable[[ir.Module, Rewriter], object]
)
Step: TypeAlias = str | Pass | Pattern | Sequence[Pattern]


def run_passes(
    module: ir.Module,
    steps: Step | Iterable[Step],
    *,
    dump_to: str | os.PathLike[str] | TextIO | None = None,
    dump_after: str | Collection[str] | None = None,
    max_rounds: int = 50,
) -> ir.Module:
    """Runs `steps` on `module`, verifies it after each, and returns it.

    Args:
        module: It is changed in place, also by a step that then fails.
        steps: Each is the name of a native pass or pipeline, with any options as in
            "pd-decompose{only=softmax}"; a function `(module)` or
            `(module, rewriter)`; a pattern; or a list of patterns to apply together.
        dump_to: A folder or a stream that gets the IR, without weights, after each
            pass, also those inside a native pipeline.
        dump_after: Dump only after the passes or steps of these names.
        max_rounds: How often patterns may sweep the module before they must be done.
    """
    if not isinstance(module, ir.Module):
        raise Error(f"expected a module, not {type(module).__name__}")
    if isinstance(steps, str) or not isinstance(steps, Iterable):
        steps = [steps]
    plan = [item for step in steps for item in _plan(step, module, max_rounds)]
    dumper = _Dumper(module, dump_to, dump_after)

    with _blaming("the module is invalid before the first step"):
        _native.verify(module.operation)
    for number, step in enumerate(plan, 1):
        subject = f"step {number} ({step.name})"
        if isinstance(step, _NativeStep):
            handles.release_contents(module.operation)
            with _blaming(f"{subject} failed"):
                dumper.run_native(step)
        else:
            step.run(module, subject)
            with _blaming(f"{subject} left invalid IR"):
                _native.verify(module.operation)
            dumper.after(step.name)
    dumper.check_names()
    return module


@dataclass(frozen=True)
class _NativeStep:
    text: str

    @property
    def name(self) -> str:
        return self.text.partition("{")[0] if "(" not in self.text else self.text


@dataclass(frozen=True)
class _PythonStep:
    name: str
    function: Callable[[ir.Module, Rewriter], object]

    def run(self, module: ir.Module, subject: str) -> None:
        rewriter = Rewriter(module)
        try:
            with module.context, module.operation.location, guarded_bindings():
                result = self.function(module, rewriter)
        except Exception as error:
            error.add_note(f"in {subject}")
            raise
        finally:
            rewriter._is_open = False
        if isinstance(result, ir.Module) and result is not module:
            raise Error(f"{subject} returned another module; a pass changes its own")
        if inspect.isgenerator(result) or inspect.iscoroutine(result):
            raise Error(f"{subject} did not run: it is a generator or a coroutine")


def _plan(
    step: Step, module: ir.Module, max_rounds: int
) -> Iterator[_NativeStep | _PythonStep]:
    if isinstance(step, str):
        for text in _split_pipeline(step):
            with _blaming(f"cannot parse the step {text!r}"):
                _native.check_step(module.operation, text)
            yield _NativeStep(text)
    elif isinstance(step, Pattern | list | tuple):
        patterns = [step] if isinstance(step, Pattern) else list(step)
        if not all(isinstance(item, Pattern) for item in patterns):
            raise Error("a list among the steps may hold only patterns")
        yield _PythonStep(
            "+".join(item.name for item in patterns),
            lambda m, rewriter: apply_patterns(patterns, m, rewriter, max_rounds),
        )
    elif callable(step):
        yield _PythonStep(name_of(step), _with_rewriter_argument(step))
    else:
        raise Error(f"a step is a name, a function or a pattern, not {step!r}")


def _split_pipeline(text: str) -> list[str]:
    """Splits at the outermost commas. An anchor on the module would select nothing."""
    text = text.strip()
    items, depth, start = [], 0, 0
    for position, character in enumerate(text):
        depth += (character in "({") - (character in ")}")
        if character == "," and depth == 0:
            items.append(text[start:position])
            start = position + 1
    if items:
        return [part for i in [*items, text[start:]] for part in _split_pipeline(i)]
    if anchored := re.fullmatch(r"builtin\.module\s*\((.*)\)", text, re.DOTALL):
        return _split_pipeline(anchored[1])
    return [text.removeprefix("--")] if text else []


def _with_rewriter_argument(
    function: Callable[..., object],
) -> Callable[[ir.Module, Rewriter], object]:
    signature = inspect.signature(function)
    try:
        signature.bind(None)
    except TypeError:
        return function
    if "rewriter" in signature.parameters:
        return lambda module, rewriter: function(module, rewriter=rewriter)
    return lambda module, _: function(module)


@contextmanager
def _blaming(subject: str) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise Error(f"{subject}: {error}") from None


class _Dumper:
    """Writes the module after the passes that the user chose."""

    def __init__(
        self,
        module: ir.Module,
        target: str | os.PathLike[str] | TextIO | None,
        names: str | Collection[str] | None,
    ) -> None:
        if names is not None and target is None:
            raise Error("dump_after needs dump_to")
        self._module = module
        self._target = target
        self._names = {names} if isinstance(names, str) else names
        self._seen: list[str] = []

    def run_native(self, step: _NativeStep) -> None:
        first = len(self._seen)
        _native.run_step(self._module.operation, step.text, self.after)
        # A pipeline's own name selects its result.
        if step.name in (self._names or ()) and step.name not in self._seen[first:]:
            self.after(step.name)

    def after(self, name: str) -> None:
        self._seen.append(name)
        if self._target is None or not (self._names is None or name in self._names):
            return
        # A function's name may hold anything, and becomes a comment or a file's name.
        label = re.sub(r"[^A-Za-z0-9_+-]+", "_", name)[:100]
        text = f"// After {label}\n{dump(self._module)}"
        if isinstance(self._target, str | os.PathLike):
            folder = Path(self._target)
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise Error(f"cannot make {folder}: {error.strerror}") from error
            path = folder / f"{len(self._seen):03}-{label}.mlir"
            write_atomically(path, text.encode())
        else:
            self._target.write(text)

    def check_names(self) -> None:
        if missing := sorted(set(self._names or ()) - set(self._seen)):
            raise Error(
                f"dump_after names {', '.join(missing)}, but the passes that ran are "
                + ", ".join(dict.fromkeys(self._seen))
            )
