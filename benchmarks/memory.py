"""Measures whether memory grows with the shapes seen, and its peak on a large page.

Each engine runs in a process of its own. The exit status is 1 if PdOp fails.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import numpy as np
from compare import chosen, count, provided_by_dev, some_of
from goals import HEADINGS, Figure
from inputs import make_inputs
from measurement import check_outputs, translate_to_onnx
from report import format_table
from results import BACKENDS, title_of
from worker import Worker, WorkerError, read_arrays
from workloads import PUBLISHED, WorkloadError, find_published

THREADS = 2
PAGE_SIDES = range(32, 1473, 32)
A4_AT_300_DPI = (1, 3, 3520, 2496)
LARGE_PAGE_PEERS = ["onnxruntime", "openvino"]


def start_pdop(program: Path, backend: str, scratch: Path) -> Worker:
    worker = Worker(sys.executable, THREADS)
    worker.call("import_engine", "pdop", {"backend": backend, "cache": scratch})
    worker.call("load", program, THREADS, None)
    return worker


def start_peer(program: Path, peer: str, inputs: Path) -> Worker:
    python = provided_by_dev("PDOP_PEERS_PYTHON")
    folder = translate_to_onnx(program, inputs, False, python)
    worker = Worker(python, THREADS)
    worker.call("import_engine", peer, {})
    worker.call("load", folder / f"{peer}.onnx", THREADS, None)
    return worker


def measure_growth(backend: str, pages: int, scratch: Path) -> Figure:
    """The largest page comes first, and no size repeats until all have been used."""
    name = "ocrv6_tiny_det"
    program = find_published(name, PUBLISHED[name])
    *others, largest = [[1, 3, h, w] for h in PAGE_SIDES for w in PAGE_SIDES]
    order = np.resize(np.random.default_rng(0).permutation(len(others)), pages)
    # Compiling in the same process would raise the base, and flatter the ratio.
    start_pdop(program, backend, scratch).close()
    with start_pdop(program, backend, scratch) as worker:
        base, *sizes = worker.call(
            "track_memory", [largest, *(others[i] for i in order)]
        )
    print(
        f"{name}, {title_of(backend)}: {base / 1e6:.0f} MB after the largest page, "
        f"and at most {max(sizes) / 1e6:.0f} MB over {pages} others",
        flush=True,
    )
    growth = 100 * (max(sizes) / base - 1)
    return Figure(f"Growth with {backend}, %", growth, name, 5, is_limit=True)


def measure_large_page(scratch: Path) -> list[Figure]:
    """The peers stand in for Paddle as the reference, as it needs far more memory."""
    name = "ocrv5_server_det"
    program = find_published(name, PUBLISHED[name])
    small, page = scratch / "small.npz", scratch / "page.npz"
    np.savez(small, *make_inputs([PUBLISHED[name]]))
    np.savez(page, *make_inputs([A4_AT_300_DPI]))

    def run(engine: str, worker: Worker) -> int:
        with worker:
            seconds = worker.call("run_once", (0, page), scratch / f"{engine}.npz")
            peak: int = worker.call("peak_resident_bytes")
        print(
            f"{name}, {title_of(engine)}: {peak / 1e9:.2f} GB and {seconds:.1f} s "
            "on an A4 page",
            flush=True,
        )
        return peak

    ours = run("auto", start_pdop(program, "auto", scratch))
    peaks = {}
    for peer in LARGE_PAGE_PEERS:
        try:
            peaks[title_of(peer)] = run(peer, start_peer(program, peer, small))
        except WorkerError as error:
            print(f"{name}, {title_of(peer)} failed: {error}")
            continue
        found, expected = (read_arrays(scratch / f"{e}.npz") for e in ("auto", peer))
        check_outputs(found, expected)

    figures = [Figure("Peak on A4, GB", ours / 1e9, name, 4, is_limit=True)]
    if peaks:
        leanest = min(peaks, key=peaks.__getitem__)
        is_complete = len(peaks) == len(LARGE_PAGE_PEERS)
        title = "Peak on A4 over the leanest peer's"
        ratio = ours / peaks[leanest]
        figures.append(Figure(title, ratio, leanest, 1, True, is_complete))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench memory", description=__doc__)
    add = parser.add_argument
    add("--pages", type=count, default=2000, help="of random sizes (default: 2000)")
    add(
        "--backend",
        type=some_of(BACKENDS),
        default=["auto"],
        metavar="NAME,...",
        help="whose growth to measure, or none (default: auto)",
    )
    add("--no-a4", action="store_true", help="skip the page that needs a large machine")
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(prefix="pdop-bench-") as scratch:
            figures = [
                measure_growth(backend, arguments.pages, Path(scratch))
                for backend in chosen(arguments.backend)
            ]
            if not arguments.no_a4:
                figures += measure_large_page(Path(scratch))
    except (WorkerError, WorkloadError) as error:
        sys.exit(f"error: {error}")
    rows = [HEADINGS, *(figure.cells() for figure in figures)]
    print(f"\n{format_table(rows, (0, 2, 3, 4))}")


if __name__ == "__main__":
    main()
