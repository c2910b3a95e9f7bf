"""Ops that read images at given places."""

from math import inf, nan

from harness import Cases, F, f16, f32, f64, given

case = Cases()


def in_every_mode(x, grid, corners):
    return [
        F.grid_sample(x, grid, mode, padding, corners)
        for mode in ("bilinear", "nearest")
        for padding in ("zeros", "border", "reflection")
    ]


def sample(name, x, grid, **options):
    for corners in False, True:
        case(
            f"grid_sample/{name}_{'corners' if corners else 'edges'}",
            in_every_mode,
            x,
            grid,
            corners,
            **options,
        )


sample(
    "images",
    f32("n", 3, "h", "w"),
    f32("n", "m", "k", 2).within(-3.5, 3.5),
    sizes={"h": (7, 10, 1)},
    modes=("static", "dynamic"),
)
sample("volumes", f64("n", 2, 3, "h", "w"), f64("n", 2, "m", 3, 3), modes=("dynamic",))
# With five pixels, these lie exactly between two, or are no place at all.
PLACES = [-1.25, -0.75, -0.25, 0.25, 0.75, 1.25, nan, inf, -inf, 1e30]
case(
    "grid_sample/odd_places",
    in_every_mode,
    f32(1, 1, 1, 5),
    given("float32", [[[[x, 0] for x in PLACES]]]),
    True,
    modes=("static",),
)
case(
    "grid_sample/many_channels",
    F.grid_sample,
    f32("n", 19, "h", "w"),
    f32("n", "m", 4, 2).within(-1.2, 1.2),
)
case(
    "grid_sample/float16",
    F.grid_sample,
    f16("n", 3, 4, 5),
    f16("n", 6, 7, 2),
    via_float32=True,
    modes=("dynamic",),
)
case(
    "grid_sample/empty",
    F.grid_sample,
    f32("n", 3, 4, 5),
    f32("n", 6, 7, 2),
    sizes={"n": (0, 2)},
)

case("affine_grid/corners", F.affine_grid, f32("n", 2, 3), [2, 3, 7, 12])
case("affine_grid/volumes", F.affine_grid, f64("n", 3, 4), [2, 3, 1, 4, 5], False)
case(
    "affine_grid+grid_sample/shape_is_input",
    lambda x, theta, shape: F.grid_sample(x, F.affine_grid(theta, shape, False)),
    f32(2, 3, "h", "w"),
    f32(2, 2, 3).within(-1, 1),
    given("int32", [2, 3, 4, 9], [2, 3, 11, 1]),
)


def test_matches_paddle(trial, references):
    trial.check(references)
