"""What Paddle makes of a case or a model: the files, and its results."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.fingerprint import fingerprint
from harness.jobs import Job, JobCache
from harness.runs import Run, load_runs


@dataclass(frozen=True)
class Reference:
    """A model's directory, and what Paddle computed from it."""

    directory: Path
    runs: list[Run]

    @property
    def ops(self):
        """The names of the ops in the file, without dialect or in-place mark."""
        return {
            op["#"].rpartition(".")[2].removesuffix("_")
            for op in program_ops(self.directory)
        }


def program_ops(directory):
    """The JSON object of each op in a model, nested ones included."""

    def walk(parent):
        for region in parent.get("regions", ()):
            for block in region["blocks"]:
                for op in block["ops"]:
                    yield op
                    yield from walk(op)

    return walk(json.loads((directory / "inference.json").read_text())["program"])


@cache
def _export_job(case, mode):
    key = fingerprint(
        (case.name, mode, case.function, case.arguments, case.keywords),
        (case.extents, case.via_float32, case.always_raises),
    )
    arguments = (case.source, case.name, mode)
    return Job("paddle_worker.exporting:export_case", arguments, key)


def _model_content(directory):
    files = [
        directory / f"inference.{kind}" for kind in ("json", "pdmodel", "pdiparams")
    ]
    return [path.read_bytes() for path in files if path.exists()]


class References:
    """Asks Paddle for whatever is not in the cache yet."""

    def __init__(self, root=None):
        self._jobs = JobCache(root)

    def prepare(self, cases):
        """Exports many cases at once, which saves starting Paddle for each."""
        self.prepare_jobs([_export_job(c, mode) for c in cases for mode in c.modes])

    def prepare_jobs(self, jobs):
        self._jobs.run(jobs)

    def of_job(self, job):
        """The result of a job that writes a model and its runs."""
        directory = self._jobs.result(job)
        return Reference(directory, load_runs(directory))

    def of_case(self, case, mode):
        """The export. It has no runs if the case must always raise an error."""
        return self.of_job(_export_job(case, mode))

    def of_model(self, directory, feeds):
        """Paddle's results for an existing model, given a list of inputs per run."""
        key = fingerprint("run", _model_content(directory), feeds)
        job = Job("paddle_worker.running:run_model", (directory, feeds), key)
        return Reference(directory, load_runs(self._jobs.result(job)))

    def with_seeded_weights(self, directory, inputs):
        """A copy of a program, with random weights calibrated on these inputs."""
        key = fingerprint("seed", _model_content(directory), inputs)
        job = Job("paddle_worker.seeding:seed_weights", (directory, inputs), key)
        return self._jobs.result(job)


def _legacy_export_job(case):
    key = _export_job(case, "dynamic").key
    return Job("paddle_worker.legacy:export_case", (case.source, case.name), key)


class LegacyReferences(References):
    """The same from Paddle 2, which exports each case with dynamic shapes."""

    def __init__(self):
        self._jobs = JobCache(python="PDOP_PADDLE2_PYTHON")

    def prepare(self, cases):
        self.prepare_jobs(list(map(_legacy_export_job, cases)))

    def of_case(self, case):
        """The export has no runs if Paddle 2 cannot make it, or cannot run it."""
        return self.of_job(_legacy_export_job(case))
