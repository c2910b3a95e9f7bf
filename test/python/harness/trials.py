"""One test: a case, exported in one mode and compiled for each backend."""

from dataclasses import dataclass

import pytest
from mlir.passmanager import PassManager

import pdop
from harness.cases import BACKENDS, Case
from harness.comparison import assert_reproduces
from harness.emulation import ARM_CPUS, compile_for_arm
from harness.jobs import PaddleError


def lower(module, passes):
    """The text of a copy of `module`, after `--pd-graph-pipeline` and `passes`."""
    copy = module.operation.clone(ip=False)
    pipeline = f"builtin.module(pd-graph-pipeline,func.func({passes}))"
    PassManager.parse(pipeline, module.context).run(copy.operation)
    return copy.operation.get_asm(large_elements_limit=0)


def distinct_backends(module):
    """One backend for each way in which they can compile `module`."""
    if "onednn." not in lower(module, "convert-pd-to-onednn"):
        return ["auto"]
    if "onednn." not in lower(module, "convert-pd-to-onednn{selective}"):
        return ["auto", "onednn"]
    return BACKENDS


def _backends_for(directory):
    try:
        module = pdop.load(directory)
    except pdop.Error:
        return ["auto"]
    return distinct_backends(module)


@dataclass(frozen=True)
class Trial:
    case: Case
    mode: str
    cpu: str = "host"

    def check(self, references):
        case = self.case
        reference = references.of_case(case, self.mode)
        # Shown when the test fails.
        print(f"export: {reference.directory}")
        if missing := set(case.ops) - reference.ops:
            raise PaddleError(
                f"the export has {sorted(reference.ops)}, but not {sorted(missing)}"
            )

        is_emulated = self.cpu in ARM_CPUS
        for backend in (
            ["linalg"] if is_emulated else _backends_for(reference.directory)
        ):
            print(f"backend: {backend}")
            self._check_backend(reference, backend)

    def _compile(self, reference, backend):
        if self.cpu in ARM_CPUS:
            return compile_for_arm(reference.directory, self.cpu)
        return pdop.compile(reference.directory, backend, cpu=self.cpu)

    def _check_backend(self, reference, backend):
        case = self.case
        if case.always_raises:
            inputs = case.draw_inputs(self.mode)
            with pytest.raises(pdop.Error, match=case.raises):
                self._compile(reference, backend)(*inputs)
            return

        model = self._compile(reference, backend)

        def feed_bad_sizes():
            if case.bad_sizes and self.mode == "dynamic":
                inputs = case.draw_inputs(self.mode, sizes=case.bad_sizes)
                with pytest.raises(pdop.Error, match=case.raises):
                    model(*inputs)

        assert_reproduces(
            model, reference.runs, case.tolerance, feed_bad_sizes, case.floor
        )

    def as_parameter(self):
        marks = []
        failure = self.case.xfail
        if failure and self.mode in failure.modes:
            # A PaddleError is a fault of the case, which no mark excuses.
            faults = (AssertionError, pdop.Error, pytest.fail.Exception)
            marks.append(
                pytest.mark.xfail(reason=failure.reason, raises=faults, strict=True)
            )
        name = f"{self.case.name}-{self.mode}"
        return pytest.param(self, id=name, marks=marks)


def trial_parameters(cases, cpu):
    return [
        Trial(case, mode, cpu).as_parameter() for case in cases for mode in case.modes
    ]
