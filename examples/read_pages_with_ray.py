"""Reads each page of a folder with PaddleOCR on PdOp, in the workers of Ray Data."""

import argparse
import os
from pathlib import Path
from typing import Any

import ray
from read_page import add_model_options, load_reader

Row = dict[str, Any]


class Reader:
    """Runs in each of Ray's workers, which loads its own models once."""

    def __init__(self, options: argparse.Namespace) -> None:
        # Ray gives each worker one core.
        self.ocr = load_reader(options, cpu_threads=1)

    def __call__(self, row: Row) -> Row:
        (page,) = self.ocr.predict(row["path"])
        return {"path": row["path"], "text": " ".join(page["rec_texts"])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="its PNG and JPEG files are read")
    parser.add_argument("--workers", type=int, default=2, help="default: %(default)s")
    add_model_options(parser)
    options = parser.parse_args()
    paths = [
        {"path": str(path.resolve())}
        for path in sorted(options.folder.glob("*"))
        if path.suffix.lower() in (".jpeg", ".jpg", ".png")
    ]
    if not paths:
        parser.error(f"{options.folder} is not a folder with pictures")
    if options.workers < 1:
        parser.error("--workers must be at least 1")

    # This fills the cache, so that no worker has to compile.
    load_reader(options)

    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    # The workers never give their cores back, so the rest needs one more.
    ray.init("local", num_cpus=options.workers + 1, include_dashboard=False)
    results = ray.data.from_items(paths).map(
        Reader,
        fn_constructor_args=(options,),
        num_cpus=1,
        compute=ray.data.ActorPoolStrategy(size=options.workers),
    )
    for row in results.iter_rows():
        print(f"{row['path']}: {row['text']}")


if __name__ == "__main__":
    main()
