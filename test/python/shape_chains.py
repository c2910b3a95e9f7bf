"""Seeded chains of ops that change shapes. Every link's result is an output.

A link takes any non-empty NCHW tensor with two channels, and returns another.
"""

import random

from harness import Cases, F, f32, paddle

CHAINS = 40
LINKS = 6
CHANNELS = 2
FREE_AXES = (0, 2, 3)


def window(rng):
    """A size, and a padding with which it fits any image."""
    size = rng.randint(1, 4)
    return size, size // 2


def convolve(x, rng):
    size, padding = window(rng)
    weights = paddle.full([CHANNELS, CHANNELS, size, size], 0.1)
    strides = [rng.randint(1, 3), rng.randint(1, 3)]
    return F.conv2d(x, weights, None, strides, rng.choice([padding, "SAME"]))


def convolve_transposed(x, rng):
    size = rng.randint(1, 3)
    weights = paddle.full([CHANNELS, CHANNELS, size, size], 0.1)
    return F.conv2d_transpose(x, weights, None, rng.randint(1, 2), (size - 1) // 2)


def pool(x, rng):
    size, padding = window(rng)
    stride, ceil_mode = rng.randint(1, 3), rng.random() < 0.5
    return F.max_pool2d(x, size, stride, padding, ceil_mode=ceil_mode)


def enlarge(x, rng):
    return F.interpolate(x, scale_factor=rng.choice([1.25, 1.5, 2.0]))


def permute(x, rng):
    first, *rest = rng.sample(FREE_AXES, 3)
    return x.transpose([first, 1, *rest])


def crop(x, rng, axis=None):
    count = rng.randint(1, 9)
    start, end = rng.choice([(0, count), (-count, 2**31 - 1)])
    axis = rng.choice(FREE_AXES) if axis is None else axis
    return paddle.slice(x, [axis], [start], [end])


def extend(x, rng):
    axis = rng.choice(FREE_AXES)
    return paddle.concat([x, crop(x, rng, axis)], axis)


def merge_axes(x, rng):
    shapes = [[0, CHANNELS, -1, 1], [-1, CHANNELS, 1, 0], [1, CHANNELS, 0, -1]]
    return x.reshape(rng.choice(shapes))


def reshape_by_extents(x, rng):
    extents = paddle.shape(x)
    first, second, _ = (extents[axis] for axis in rng.sample(FREE_AXES, 3))
    return x.reshape([first, CHANNELS, -1, second])


def center(x, rng):
    return x - x.mean(rng.choice(FREE_AXES), keepdim=True)


def outer_sum(x, rng):
    column = x.sum(3, keepdim=True)
    return column + crop(column, rng, 2).transpose([0, 1, 3, 2])


KINDS = (
    *(convolve, convolve_transposed, pool, enlarge, permute, crop, extend),
    *(merge_axes, reshape_by_extents, center, outer_sum),
)


def chain(x, seed):
    rng = random.Random(seed)
    results = [x]
    for link in rng.choices(KINDS, k=LINKS):
        results.append(link(results[-1], rng))
    return results[1:]


case = Cases()

for seed in range(CHAINS):
    rng = random.Random(-seed)
    limits = {"n": 3, "h": 20, "w": 20}
    sizes = {d: (1, *rng.choices(range(1, n + 1), k=4)) for d, n in limits.items()}
    image = f32("n", CHANNELS, "h", "w")
    case(f"chain/{seed}", chain, image, seed, sizes=sizes, modes=("dynamic",))
