"""What a run of the benchmark measured, and its JSON file."""

import dataclasses
import json
import statistics
from dataclasses import dataclass, field
from pathlib import Path

# A speed-up is over the fastest of these, which all compute in f32.
PEERS = {
    "onnxruntime": "ONNX Runtime",
    "openvino": "OpenVINO",
    "mnn": "MNN",
    "ncnn": "ncnn",
    "paddle": "Paddle",
}
# OpenVINO in the precision that it chooses, and PdOp's `precision="fast"`.
OPENVINO_DEFAULT = "openvino-default"
FAST = "fast"
OTHER_ENGINES = PEERS | {OPENVINO_DEFAULT: "OpenVINO default"}
BACKENDS = ["auto", FAST, "linalg", "onednn"]


def title_of(engine: str) -> str:
    return OTHER_ENGINES.get(engine, f"PdOp {engine}")


@dataclass
class Timing:
    """One engine, which is a peer or a backend of PdOp, on one number of threads."""

    engine: str
    threads: int
    version: str
    load_seconds: float
    first_run_seconds: float
    peak_resident_bytes: int = 0
    # Each turn's median time, or for a stream the time of its next few calls.
    turns: list[float] = field(default_factory=list)
    # For PdOp, in a second process that finds the model in the cache.
    cached_load_seconds: float | None = None
    cached_peak_resident_bytes: int = 0
    # The distance from Paddle's result, as a share of its largest value.
    error: float = 0


@dataclass(frozen=True)
class Failure:
    engine: str
    reason: str


@dataclass
class Comparison:
    """Every engine on one workload."""

    name: str
    description: str = ""
    is_stream: bool = False
    flops: int | None = None
    timings: list[Timing] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    def find(self, engine: str, threads: int) -> Timing | None:
        return next(
            (t for t in self.timings if (t.engine, t.threads) == (engine, threads)),
            None,
        )

    def seconds(self, engine: str, threads: int) -> float | None:
        if not (timing := self.find(engine, threads)):
            return None
        return sum(timing.turns) if self.is_stream else statistics.median(timing.turns)

    def speed_up(self, engine: str, threads: int) -> float | None:
        """The fastest peer's time over the engine's."""
        peers = [time for peer in PEERS if (time := self.seconds(peer, threads))]
        own = self.seconds(engine, threads)
        return min(peers) / own if peers and own else None


@dataclass
class Results:
    cpu: str
    # For each number of threads, in FLOP/s.
    fma_peaks: dict[int, float]
    comparisons: list[Comparison] = field(default_factory=list)

    @property
    def most_threads(self) -> int:
        return max(self.fma_peaks)

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(dataclasses.asdict(self), indent=1) + "\n")

    @staticmethod
    def load(file: Path) -> "Results":
        document = json.loads(file.read_text())
        for fields in document["comparisons"]:
            fields["timings"] = [Timing(**timing) for timing in fields["timings"]]
            fields["failures"] = [Failure(**failure) for failure in fields["failures"]]
        return Results(
            document["cpu"],
            {int(threads): peak for threads, peak in document["fma_peaks"].items()},
            [Comparison(**fields) for fields in document["comparisons"]],
        )
