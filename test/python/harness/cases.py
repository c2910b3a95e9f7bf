"""Test cases: a Paddle function, its arguments, and what is expected of PdOp."""

import importlib.util
import inspect
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from harness.tensors import Tensor

MODES = ("static", "dynamic", "constant")
BACKENDS = ("auto", "linalg", "onednn")

# The extent of each dimension name in the first run and in the second.
DEFAULT_SIZES = {
    "n": (2, 3),
    "c": (5, 3),
    "h": (7, 10),
    "w": (12, 9),
    "m": (5, 18),
    "k": (19, 7),
}


@dataclass(frozen=True)
class Failure:
    """A known fault of PdOp. The tests that it covers fail if they pass."""

    reason: str
    modes: tuple[str, ...] = MODES


def map_tensors(function, value):
    """Replaces each Tensor in nested lists, tuples and dictionaries."""
    if isinstance(value, Tensor):
        return function(value)
    if isinstance(value, list | tuple):
        return type(value)(map_tensors(function, item) for item in value)
    if isinstance(value, dict):
        return {key: map_tensors(function, item) for key, item in value.items()}
    return value


@dataclass(frozen=True, eq=False)
class Case:
    """See `Cases.__call__` for the fields."""

    source: Path
    name: str
    function: Callable
    arguments: tuple
    keywords: dict
    sizes: dict[str, tuple[int, ...]]
    allowed_modes: tuple[str, ...]
    tolerance: float | None
    floor: float | None
    via_float32: bool
    raises: str | None
    bad_sizes: dict[str, int] | None
    xfail: Failure | None

    @property
    def ops(self):
        """The ops that the export must contain."""
        return self.name.partition("/")[0].split("+")

    @property
    def tensors(self):
        found = []
        map_tensors(found.append, (self.arguments, self.keywords))
        return found

    @property
    def extents(self):
        """For each dimension name in use, its extent in successive runs."""
        known = DEFAULT_SIZES | self.sizes
        names = [d for t in self.tensors for d in t.shape if isinstance(d, str)]
        return {name: known[name] for name in names}

    @property
    def modes(self):
        """The allowed modes, less those that would export the static one again."""
        differs = {
            "static": True,
            "dynamic": bool(self.extents),
            "constant": any(not tensor.is_weight for tensor in self.tensors),
        }
        return [mode for mode in self.allowed_modes if differs[mode]]

    @property
    def always_raises(self):
        return self.raises is not None and self.bad_sizes is None

    def is_input(self, tensor, mode):
        return mode != "constant" and not tensor.is_weight

    def draw(self, run=0, sizes=None):
        """An array for each tensor; `sizes` overrides the first run's extents."""
        first = {name: extents[0] for name, extents in self.extents.items()}
        seed = zlib.crc32(self.name.encode())
        return [
            tensor.draw(
                np.random.default_rng([seed, position, run]), first | (sizes or {}), run
            )
            for position, tensor in enumerate(self.tensors)
        ]

    def draw_inputs(self, mode, run=0, sizes=None):
        pairs = zip(self.tensors, self.draw(run, sizes), strict=True)
        return [array for tensor, array in pairs if self.is_input(tensor, mode)]

    def feeds(self, mode):
        """The inputs of each run. Only the dynamic mode changes their shapes."""
        if not any(self.is_input(tensor, mode) for tensor in self.tensors):
            return [[]]
        varying = self.extents if mode == "dynamic" else {}
        lists = [*varying.values(), *(tensor.contents for tensor in self.tensors)]
        return [
            self.draw_inputs(
                mode, run, {name: e[run % len(e)] for name, e in varying.items()}
            )
            for run in range(max(2, *map(len, lists)))
        ]


class Cases:
    """The cases of one file, which must keep this object in a global `case`.

    A file of elementwise ops has a `floor`, usually 0, which its cases inherit.
    """

    def __init__(self, floor=None):
        self.floor = floor
        self.source = Path(inspect.currentframe().f_back.f_code.co_filename)
        self.by_name = {}

    def __iter__(self):
        return iter(self.by_name.values())

    def __call__(
        self,
        name,
        function,
        /,
        *arguments,
        sizes=None,
        modes=MODES,
        tolerance=None,
        floor=None,
        via_float32=False,
        raises=None,
        bad_sizes=None,
        xfail=None,
        **keywords,
    ):
        """Adds a case that exports `function(*arguments, **keywords)`.

        Args:
            name: "op/what", or "op+op/what". The export must contain these ops.
            sizes: The extents of dimension names in successive runs.
            modes: The ways in which to export the case.
            tolerance: Replaces the element type's factor.
            floor: Judges each element against its own magnitude, or this if that
                is less. It replaces the file's floor.
            via_float32: Takes the reference in f32, for half-precision ops that
                have no CPU kernel in Paddle.
            raises: A pattern for the `pdop.Error` that PdOp must raise.
            bad_sizes: Confines `raises` to an extra dynamic run with these extents.
            xfail: A `Failure`, or just its reason.
        """
        if name in self.by_name:
            raise ValueError(f"there are two cases called {name}")
        case = Case(
            source=self.source,
            name=name,
            function=function,
            arguments=arguments,
            keywords=keywords,
            sizes=sizes or {},
            allowed_modes=modes,
            tolerance=tolerance,
            floor=self.floor if floor is None else floor,
            via_float32=via_float32,
            raises=raises,
            bad_sizes=bad_sizes,
            xfail=Failure(xfail) if isinstance(xfail, str) else xfail,
        )
        if unused := (case.sizes | (bad_sizes or {})).keys() - case.extents.keys():
            raise ValueError(f"{name} has no dimension {sorted(unused)}")
        if bad_sizes and not (raises and "dynamic" in case.modes):
            raise ValueError(f"{name}: bad_sizes needs raises and the dynamic mode")
        if not case.modes:
            raise ValueError(f"{name} has no mode to run in")
        self.by_name[name] = case


@cache
def load_cases(source):
    """The cases of one file."""
    specification = importlib.util.spec_from_file_location(source.stem, source)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module.case


def all_cases():
    """The cases of every op family."""
    sources = sorted((Path(__file__).parents[1] / "ops").glob("test_*.py"))
    return [case for source in sources for case in load_cases(source)]
