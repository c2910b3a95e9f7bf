"""Judges results against Paddle's, relative to each output or each element."""

import ml_dtypes
import numpy as np

from harness.tensors import is_float

TOLERANCES = {"float64": 1e-10, "float32": 1e-4, "float16": 2e-3, "bfloat16": 2e-2}


def allowed_error(expected, tolerance=None):
    if tolerance is None:
        tolerance = TOLERANCES[expected.dtype.name]
    wide = expected.astype(np.float64)
    return tolerance * np.abs(wide[np.isfinite(wide)]).max(initial=0)


def _allowed_errors(expected, tolerance, floor):
    """One for each element. A number that is subnormal in f32 may be flushed."""
    if tolerance is None:
        tolerance = TOLERANCES[expected.dtype.name]
    least = max(floor, float(ml_dtypes.finfo(expected.dtype).smallest_normal))
    magnitudes = np.nan_to_num(np.abs(expected.astype(np.float64)), posinf=0)
    flushed = magnitudes * (magnitudes < np.finfo(np.float32).smallest_normal)
    return tolerance * np.maximum(magnitudes, least) + flushed * (expected.itemsize < 8)


def relative_error(actual, expected):
    """The largest difference, as a share of the largest finite expected magnitude."""
    finite = np.isfinite(expected.astype(np.float64))
    ours, theirs = (array[finite].astype(np.float64) for array in (actual, expected))
    error = np.abs(ours - theirs).max(initial=0)
    return float(error and error / np.abs(theirs).max())


def _wrong_elements(actual, expected, tolerance, floor):
    if not is_float(expected.dtype):
        return actual != expected
    if floor is None:
        limit = allowed_error(expected, tolerance)
    else:
        limit = _allowed_errors(expected, tolerance, floor)
    actual, expected = actual.astype(np.float64), expected.astype(np.float64)
    return ~np.isclose(actual, expected, rtol=0, atol=limit, equal_nan=True)


def assert_matches(actual, expected, tolerance=None, context="the run", floor=None):
    """Compares two lists of outputs. Integers, NaNs and infinities are exact.

    With a `floor`, each element is judged against its own magnitude or that.
    """
    assert len(actual) == len(expected), f"{context} has the wrong number of outputs"
    for index, (ours, theirs) in enumerate(zip(actual, expected, strict=True)):
        where = f"output {index} of {context}"
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), (
            f"{where} is {ours.dtype}{list(ours.shape)}, "
            f"but Paddle's is {theirs.dtype}{list(theirs.shape)}"
        )
        wrong = np.argwhere(_wrong_elements(ours, theirs, tolerance, floor))
        if len(wrong):
            samples = "".join(
                f"\n  {at}: {ours[*at]}, but Paddle has {theirs[*at]}"
                for at in wrong[:5].tolist()
            )
            raise AssertionError(
                f"{where} differs in {len(wrong)} of {ours.size} elements:{samples}"
            )


def assert_far_apart(first, second, tolerance=None):
    """Shows that a match means something: the output depends on the input."""
    if first.shape != second.shape:
        return
    distance = np.abs(first.astype(np.float64) - second.astype(np.float64)).max()
    limit = 100 * allowed_error(first, tolerance) if is_float(first.dtype) else 0
    assert distance > limit, f"two inputs give outputs only {distance} apart"


def assert_reproduces(model, runs, tolerance=None, interlude=None, floor=None):
    """Feeds a model every run's inputs, calls `interlude`, and repeats the first.

    Returns the model's outputs for each run.
    """
    schedule = [*runs, runs[0]]
    feeds = [[array.copy() for array in run.inputs] for run in schedule]
    results = [model(*feed) for feed in feeds[:-1]]
    if interlude:
        interlude()
    results.append(model(*feeds[-1]))

    # Comparing only now also shows that no call overwrites an earlier result.
    for index, run in enumerate(schedule):
        shapes = [list(array.shape) for array in run.inputs]
        context = f"run {index} on {shapes}"
        assert_matches(results[index], run.outputs, tolerance, context, floor)
        assert _same_bytes(feeds[index], run.inputs), f"{context} changed an input"
    assert _same_bytes(results[0], results[-1]), "the same input gave another result"
    return results[:-1]


def _same_bytes(first, second):
    return all(a.tobytes() == b.tobytes() for a, b in zip(first, second, strict=True))
