"""Seeded sweeps over the attributes of pooling and convolution.

Each case exports several ops on one input, so that they share a compilation.
"""

import random

from harness import C, Cases, F, f32, weight

case = Cases()

OPS_PER_CASE = 5
CHANNELS = 6
# The last extents are below some windows, which then reach past the padding.
SIZES = {"n": (2, 1, 1), "d": (5, 6, 4), "h": (9, 12, 4), "w": (11, 8, 4)}
LAYOUTS = {2: ("NCHW", "NHWC"), 3: ("NCDHW", "NDHWC")}


def per_axis(rng, axes, low, high):
    return [rng.randint(low, high) for _ in range(axes)]


def draw_window(rng, axes):
    """A window, strides and paddings that give an output for an extent of 4."""
    strides = per_axis(rng, axes, 1, 3)
    window = [rng.randint(1, 4 if stride == 1 else 5) for stride in strides]
    return window, strides, per_axis(rng, axes * rng.randint(1, 2), 0, 2)


def draw_algorithm(rng):
    return rng.choice(["EXPLICIT", "EXPLICIT", "EXPLICIT", "SAME", "VALID"])


def draw_pooling(rng, axes, layout):
    is_adaptive = rng.random() < 0.15
    kind = "avg" if is_adaptive else rng.choice(["max", "avg", "avg"])
    ceil_mode, exclusive = rng.random() < 0.5, rng.random() < 0.5
    is_global = rng.random() < 0.05
    modes = kind, is_global, is_adaptive, draw_algorithm(rng)
    return *draw_window(rng, axes), ceil_mode, exclusive, layout, *modes


def pool_all(x, settings):
    pool = C.pool2d if len(x.shape) == 4 else C.pool3d
    # A window outside the input gives the lowest float, which would hide the rest.
    return [pool(x, *setting).clip(min=-9) for setting in settings]


def draw_convolution(rng, axes, layout, is_transposed):
    window, strides, paddings = draw_window(rng, axes)
    algorithm = draw_algorithm(rng)
    groups = rng.choice([1, 1, 2, CHANNELS])
    outputs = rng.randint(1, 3)
    setting = {
        "stride": strides,
        "padding": paddings if algorithm == "EXPLICIT" else algorithm,
        "dilation": [rng.randint(1, 3) if size < 3 else 1 for size in window],
        "groups": groups,
        "data_format": layout,
    }
    if not is_transposed:
        return weight(outputs * groups, CHANNELS // groups, *window), setting
    if algorithm == "EXPLICIT":
        setting["padding"] = [min(amount, 1) for amount in paddings]
        setting["output_padding"] = [rng.randrange(stride) for stride in strides]
    return weight(CHANNELS, outputs, *window), setting


def convolve_all(x, name, filters, settings):
    convolve = getattr(F, name)
    return [convolve(x, f, **s) for f, s in zip(filters, settings, strict=True)]


def add_sweep(op, axes, seeds):
    for seed in range(seeds):
        rng = random.Random(f"{op} {seed}")
        layout = LAYOUTS[axes][seed % 2]
        spatial = list("dhw"[-axes:])
        shape = [*spatial, CHANNELS] if seed % 2 else [CHANNELS, *spatial]
        draws = range(OPS_PER_CASE)
        if op.startswith("pool"):
            function = pool_all
            arguments = [[draw_pooling(rng, axes, layout) for _ in draws]]
        else:
            function = convolve_all
            drawn = [draw_convolution(rng, axes, layout, "_" in op) for _ in draws]
            arguments = [op, *map(list, zip(*drawn, strict=True))]
        case(
            f"{op}/sweep_{seed}",
            function,
            f32("n", *shape),
            *arguments,
            sizes={name: SIZES[name] for name in ["n", *spatial]},
            modes=("static",) if seed % 3 == 2 else ("dynamic",),
        )


add_sweep("pool2d", 2, seeds=9)
add_sweep("pool3d", 3, seeds=3)
add_sweep("conv2d", 2, seeds=6)
add_sweep("conv2d_transpose", 2, seeds=6)
add_sweep("conv3d", 3, seeds=3)
add_sweep("conv3d_transpose", 3, seeds=3)


def test_matches_paddle(trial, references):
    trial.check(references)
