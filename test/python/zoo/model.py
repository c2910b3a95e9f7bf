"""A model of the zoo: where it comes from, and what it is fed."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from harness.fingerprint import fingerprint
from harness.jobs import Job
from harness.references import program_ops
from zoo.inputs import Input

_ROOT = Path(__file__).parent


class MissingModelError(Exception):
    """A published model is not on this machine."""


def find_published(name):
    models = os.environ.get("PDOP_MODELS")
    if not models or not Path(models, name).is_dir():
        raise MissingModelError(f"{name} is not in the directory named by PDOP_MODELS")
    return Path(models, name).resolve()


@dataclass(frozen=True, kw_only=True)
class Model:
    summary: str
    inputs: tuple[Input, ...]
    # Each dimension name's extent in the first shape and in the second.
    sizes: dict[str, tuple[int, int]]
    # Replaces the element type's factor.
    tolerance: float | None = None
    # Takes and returns a list of outputs, and undoes any order that rounding decides.
    canonical: Callable = list
    # Whether the tests run it on the default backend even without --all.
    quick: bool = False

    def draw(self, sizes, seed=0):
        """An array for each input, given the extent of each dimension name."""
        random = np.random.default_rng(seed)
        return [description.draw(random, sizes) for description in self.inputs]

    def feeds(self):
        """Two sets of inputs of the first shape, and one of the second."""
        return [
            self.draw({name: pair[which] for name, pair in self.sizes.items()}, seed)
            for seed, which in enumerate((0, 0, 1))
        ]


@dataclass(frozen=True, kw_only=True)
class Defined(Model):
    """A network of `zoo.networks`. It gets seeded weights, unless it `is_trained`."""

    # "module:callable", which is given `options` and returns a layer.
    network: str
    options: dict = field(default_factory=dict)

    def job(self):
        """The job that exports the model and runs it on `feeds`."""
        module = self.network.partition(":")[0]
        sources = [_ROOT / "exporting.py", _ROOT / "networks" / f"{module}.py"]
        shapes = [
            [None if isinstance(extent, str) else extent for extent in given.shape]
            for given in self.inputs
        ]
        arguments = (self.network, self.options, shapes, self.feeds())
        key = fingerprint([path.read_bytes() for path in sources], arguments)
        return Job("zoo.exporting:export_network", arguments, key)

    def reference(self, references):
        return references.of_job(self.job())


@dataclass(frozen=True, kw_only=True)
class Published(Model):
    """A program in `PDOP_MODELS`. If it lacks its weights, it gets seeded ones."""

    folder: str

    def reference(self, references):
        directory, feeds = find_published(self.folder), self.feeds()
        has_parameters = any(op["#"] == "p" for op in program_ops(directory))
        if has_parameters and not (directory / "inference.pdiparams").exists():
            directory = references.with_seeded_weights(directory, feeds[0])
        return references.of_model(directory, feeds)
