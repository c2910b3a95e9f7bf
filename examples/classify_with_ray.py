"""Reads the digit in each picture of a folder, with Ray Data.

The model is compiled once, here. Ray pickles it to its workers, which compile nothing.
"""

import argparse
import os
from pathlib import Path
from typing import Any

import numpy as np
import ray
from numpy.typing import NDArray

import pdop

MODEL = Path(__file__).resolve().parent / "digits" / "model"
SIDE = 28

Batch = dict[str, NDArray[Any]]


class Classifier:
    """Runs in each of Ray's workers, which get their copy of the model once."""

    def __init__(self, model: pdop.Model) -> None:
        self.model = model

    def __call__(self, batch: Batch) -> Batch:
        pictures = batch["image"][:, np.newaxis].astype(np.float32) / 255
        (probabilities,) = self.model(pictures)
        return {
            "path": batch["path"],
            "digit": probabilities.argmax(axis=1),
            "probability": probabilities.max(axis=1),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="light digits on a dark ground")
    parser.add_argument("--workers", type=int, default=2, help="default: %(default)s")
    arguments = parser.parse_args()
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    if arguments.workers < 1:
        parser.error("--workers must be at least 1")

    # Ray gives each worker one core.
    model = pdop.compile(MODEL, threads=1)

    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    # The workers never give their cores back, so reading needs one more.
    ray.init("local", num_cpus=arguments.workers + 1, include_dashboard=False)
    pictures = ray.data.read_images(
        str(arguments.folder.resolve()), size=(SIDE, SIDE), mode="L", include_paths=True
    )
    results = pictures.map_batches(
        Classifier,
        fn_constructor_args=(model,),
        batch_size=64,
        num_cpus=1,
        compute=ray.data.ActorPoolStrategy(size=arguments.workers),
    )
    for row in results.iter_rows():
        print(f"{row['path']}: {row['digit']} ({row['probability']:.1%})")


if __name__ == "__main__":
    main()
