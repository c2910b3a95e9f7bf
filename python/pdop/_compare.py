"""Running a model beside Paddle, and finding the first op whose result differs."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._dtypes import find_dtype
from ._error import Error
from ._model import Model
from ._printable import make_printable
from ._probes import Probe, Program, find_program

_Array = NDArray[Any]

_TOLERANCES = {"float64": 1e-10, "float32": 1e-4, "float16": 2e-3, "bfloat16": 2e-2}
_LAST_LINES_SHOWN = 3


@dataclass(frozen=True)
class _Verdict:
    differs: bool
    text: str


def _judge(ours: _Array, theirs: _Array, tolerance: float | None) -> _Verdict:
    if (ours.dtype, ours.shape) != (theirs.dtype, theirs.shape):
        here, there = (f"{a.dtype}{list(a.shape)}" for a in (ours, theirs))
        return _Verdict(True, f"{here}, but Paddle has {there}")

    if ours.dtype.name in _TOLERANCES:
        limit = _TOLERANCES[ours.dtype.name] if tolerance is None else tolerance
        ours, theirs = ours.astype(np.float64), theirs.astype(np.float64)
        scale = np.abs(theirs[np.isfinite(theirs)]).max(initial=0)
        same = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
        with np.errstate(all="ignore"):
            errors = np.where(same, 0, np.abs(ours - theirs) / scale)
        errors = np.where(np.isnan(errors), np.inf, errors)
        wrong = errors > limit
        text = f"error {errors.max(initial=0):.1e} (limit {limit:.1e})"
    else:
        errors = wrong = ours != theirs
        text = "unequal" if wrong.any() else "equal"
    if not wrong.any():
        return _Verdict(False, text)

    at = tuple(map(int, np.unravel_index(errors.argmax(), ours.shape)))
    return _Verdict(
        True,
        f"{text} in {wrong.sum()} of {ours.size} elements; "
        f"{list(at)} is {ours[at]:.9g}, but Paddle has {theirs[at]:.9g}",
    )


def _run_paddle(python: str, stem: Path, inputs: Mapping[str, _Array]) -> list[_Array]:
    # Paddle's arrays spell bfloat16 as uint16.
    arrays = [
        a.view(np.uint16)
        if a.dtype.name == "bfloat16"
        else a.astype(a.dtype.newbyteorder("="), order="C")
        for a in inputs.values()
    ]
    given, computed = stem.with_name("inputs.npz"), stem.with_name("outputs.npz")
    np.savez(given, *arrays, names=np.array(list(inputs), str))
    script = Path(__file__).with_name("_paddle_child.py")
    try:
        child = subprocess.run(
            [python, script, stem, given, computed],
            env=os.environ | {"FLAGS_use_onednn": "0", "FLAGS_use_mkldnn": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise Error(f"cannot start {python}: {error.strerror}") from error
    if child.returncode != 0 or not computed.exists():
        lines = [line.strip() for line in child.stderr.splitlines() if line.strip()]
        reason = "\n".join(lines[-_LAST_LINES_SHOWN:]) or f"status {child.returncode}"
        raise Error(f"{python} could not run the model in Paddle: {reason}")
    with np.load(computed) as outputs:
        return [
            a.view(find_dtype("bfloat16")) if a.dtype == np.uint16 else a
            for a in outputs.values()
        ]


@dataclass(frozen=True)
class Comparison:
    """One model and its inputs, and how to run them in each engine."""

    model: Model
    inputs: Mapping[str, _Array]
    compile: Callable[[str], Model]
    python: str
    tolerance: float | None

    def report(self, names: Sequence[str], outputs: Sequence[_Array]) -> bool:
        """Prints how the outputs compare with Paddle's. Returns whether all match."""
        program = Program(find_program(self.model))
        try:
            with tempfile.TemporaryDirectory(prefix="pd-run-") as scratch:
                stem = program.write(Path(scratch, "whole"))
                expected = _run_paddle(self.python, stem, self.inputs)
                matches = True
                for name, ours, theirs in zip(names, outputs, expected, strict=True):
                    verdict = _judge(ours, theirs, self.tolerance)
                    relation = "differs from" if verdict.differs else "matches"
                    line = f"{name} {relation} Paddle: {verdict.text}"
                    print(make_printable(line), flush=True)
                    matches &= not verdict.differs
                if not matches:
                    culprit = self._find_culprit(program, Path(scratch))
                    print(make_printable(culprit))
        except OSError as error:
            raise Error(f"cannot compare with Paddle: {error}") from error
        return matches

    def _find_culprit(self, program: Program, scratch: Path) -> str:
        probes = program.find_probes()
        if not probes:
            return "The outputs are constants, so no op is at fault."
        stem = program.write(scratch / "all", probes)
        expected = _run_paddle(self.python, stem, self.inputs)

        def first_difference(stem: Path, chosen: Sequence[int]) -> str | None:
            results = self.compile(str(stem))(**self.inputs)
            for index, ours in zip(chosen, results, strict=True):
                verdict = _judge(ours, expected[index], self.tolerance)
                if verdict.differs:
                    return f"{probes[index].description}: {verdict.text}"
            return None

        if found := first_difference(stem, range(len(probes))):
            return f"First difference: {found}"

        # Returning every result kept the ops from being fused, and hid the fault.
        # So look for the shortest beginning of the program that shows it.
        low, high = 0, len(probes)
        while low < high:
            middle = (low + high) // 2
            chosen = _alive_after(probes, middle)
            stem = program.write(scratch / str(middle), [probes[i] for i in chosen])
            if difference := first_difference(stem, chosen):
                found, high = difference, middle
            else:
                low = middle + 1
        if found:
            return f"First difference, only when fused with earlier ops: {found}"
        return "No op differs when the program is cut short there."


def _alive_after(probes: Sequence[Probe], end: int) -> list[int]:
    """The probe at `end`, and the earlier ones that later ops still read."""
    return [i for i in range(end) if probes[i].last > probes[end].first] + [end]
