"""Tracing the best sequences back."""

from harness import Cases, F, f32, f64, given, i64, paddle

case = Cases()

for tags in False, True:
    case(
        f"viterbi_decode/boundary_tags_{tags}",
        paddle.text.viterbi_decode,
        (f32 if tags else f64)(3, 7, "c"),
        (f32 if tags else f64)("c", "c"),
        given("int64", [7, 1, 4], [2, 5, 0], [1, 1, 1]),
        tags,
    )
case(
    "gather_tree/beams", F.gather_tree, i64("m", "n", 4), i64("m", "n", 4).within(0, 3)
)


def test_matches_paddle(trial, references):
    trial.check(references)
