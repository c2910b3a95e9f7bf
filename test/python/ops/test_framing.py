"""Signals and their frames."""

from harness import Cases, f32, f64, i32, paddle

case = Cases()

frame, overlap_add = paddle.signal.frame, paddle.signal.overlap_add

case("frame/last_axis", frame, f32("n", "k"), 5, 2)
case("frame/first_axis", frame, i32("k", 2, 3), 4, 3, 0)
for axis in 0, -1:
    case(f"frame/vector_{axis}", frame, f64("k"), 3, 4, axis)
case("overlap_add/last_axis", overlap_add, f32("n", 6, "m"), 4)
case("overlap_add/first_axis", overlap_add, i32("m", 3, 2), 2, 0)


def test_matches_paddle(trial, references):
    trial.check(references)
