"""Branches, loops and tensor arrays, written as Python that Paddle converts."""

from harness import Cases, F, converted, f32, given, i64, paddle, weight

case = Cases()

# Paddle forgets the shape of a parameter that starts a loop which changes it.
FROM_INPUTS = ("static", "dynamic")


def flag():
    return given("bool", True, False)


def trips(*counts):
    return given("int64", *counts)


@converted
def choose_shape(x, first):
    if first:
        y, z = x[:1] * 2, x + 1
    else:
        y, z = paddle.concat([x, x]), x - 1
    return y, z, paddle.shape(y)


@converted
def return_early(x, first, second):
    if first:
        return x.sum(0) if second else x.max(0)
    return x[0]


@converted
def overwrite_in_branch(x, first):
    y = x * 2
    before = y + 1
    if first:
        y[0] = 1.5
    return y, before


@converted
def pair_up_if_even(x):
    if paddle.shape(x)[0] % 2 == 0:
        x = x.reshape([-1, 2]).sum(1)
    return x


@converted
def add_if(x, y, first):
    if first:
        x = x + y
    return x


@converted
def convolve_in_branch(x, w, bias, first):
    x = F.relu(F.conv2d(x, w, padding=1))
    if first:
        x = F.relu(F.conv2d(x, w, bias, stride=2) * 3)
    return F.max_pool2d(x, 2)


case("if/shapes_differ", choose_shape, f32("n", 3), flag())
case(
    "if/nested",
    return_early,
    f32("n", "k"),
    given("bool", True, True, False),
    given("bool", True, False, True),
)
case("if+set_value/overwrites_outer", overwrite_in_branch, f32("n", 3), flag())
case("if+reshape/guarded", pair_up_if_even, f32("a"), sizes={"a": (6, 5, 2)})
case(
    "if+add/checks_only_when_taken",
    add_if,
    f32("a"),
    f32("b"),
    given("bool", True, False, True),
    sizes={"a": (4, 3, 1), "b": (4, 5, 6)},
    raises="'add' op cannot broadcast",
    bad_sizes={"b": 3},
)
case(
    "if+conv2d/layouts",
    convolve_in_branch,
    f32("n", 4, "h", "w"),
    weight(4, 4, 3, 3),
    weight(4),
    flag(),
)


@converted
def iterate_layer(x, w, bias, count):
    for _ in range(count):
        x = paddle.tanh(x @ w + bias)
    return x


@converted
def grow(x, count):
    y = x
    for _ in range(count):
        y = paddle.concat([y, y[-1:] + x.sum(0)])
    return y


@converted
def halve_until_small(x, w):
    while paddle.shape(x)[2] > 3:
        x = F.avg_pool2d(F.relu(F.conv2d(x, w, padding=1)), 2)
    return x


@converted
def swap(x, y, count):
    for _ in range(count):
        x, y = y, x
    return x, y


@converted
def nest(x, count):
    total = paddle.zeros_like(x)
    for i in range(count):
        for j in range(i):
            total = total + x if (i + j) % 2 == 0 else total * 0.5
        if i > 3:
            break
    return total


@converted
def assign_only_in_loop(x, count):
    for _ in range(count):
        x = x * 2
        last = x.sum(0)
    return last


@converted
def shift_rows(x, count):
    y = x * 1
    for i in range(count):
        y[i + 1] = y[i] * 2 + x[i]
    return y, x


@converted
def read_cache_later(x, count):
    cache = paddle.zeros([0, 3])
    for i in range(count):
        if i > 0:
            x = x + cache[-1]
        cache = paddle.concat([cache, x[:1]])
    return cache


case(
    "while+matmul/keeps_shape",
    iterate_layer,
    f32("n", 8),
    weight(8, 8),
    weight(8),
    trips(3, 0, 1),
)
case("while+concat/grows", grow, f32("n", 3), trips(4, 0, 40), modes=FROM_INPUTS)
case(
    "while+conv2d/shrinks",
    halve_until_small,
    f32("n", 4, "a", "a"),
    weight(4, 4, 3, 3),
    sizes={"a": (16, 3, 9)},
    modes=("dynamic",),
)
case("while/swaps", swap, f32("n"), f32("k"), trips(3, 2, 0), modes=FROM_INPUTS)
case("while+if/nested", nest, f32("k"), trips(4, 9, 0), modes=("static",))
case("while/unassigned_before", assign_only_in_loop, f32("n", "k"), trips(2, 1))
case(
    "while+set_value_with_tensor/reads_own_rows",
    shift_rows,
    f32("a", "k"),
    trips(3, 0, 2),
    sizes={"a": (4, 2, 6)},
    raises="'set_value_with_tensor' op must set one element",
    bad_sizes={"a": 3},
)
case("while+if/starts_empty", read_cache_later, f32("n", 3), trips(3, 0, 1))


@converted
def share_out(total, count):
    given = paddle.zeros_like(total)
    for _ in range(count):
        given = given + total // count + total % count
    return given


@converted
def add_up_rows(x):
    total, average, steps = 0.0, 1.5, 0
    for i in range(x.shape[0]):
        total = total + x[i]
        average = average * 0.5 + x[i].sum()
        steps += 1
    return total, average, steps


@converted
def add_up_pixels(x):
    total = 0
    for i in range(x.shape[0]):
        for j in range(x.shape[1]):
            total = total + x[i, j]
    return total


case(
    "while+floor_divide+remainder/never_divides",
    share_out,
    i64(),
    given("int64", 3, 0),
    modes=("static",),
)
case("while/total_from_number", add_up_rows, f32("n", 3), modes=("dynamic",))
case("while/nested_total", add_up_pixels, i64("n", "m", 2, 3), modes=("dynamic",))


@converted
def collect(x):
    items = []
    for i in range(x.shape[0]):
        items.append(x[i] * 2)
    return paddle.stack(items, axis=1), paddle.concat(items, axis=-1), items[-1]


def rewrite_array(x, y, index):
    array = paddle.tensor.create_array("int64", [x, y])
    paddle.tensor.array_write(x - y, index, array)
    return paddle.tensor.array_read(array, index - 1), paddle.tensor.array_length(array)


case(
    "array_write+array_to_tensor+slice_array_dense/appends",
    collect,
    f32("n", 2, "k"),
    modes=("dynamic",),
    raises="empty array|outside the array",
    bad_sizes={"n": 0},
)
case(
    "create_array+array_read+array_length/rewrites",
    rewrite_array,
    i64("k"),
    i64("k"),
    given("int64", [1], [2]),
)


@converted
def stack_growing(x):
    items = []
    for i in range(paddle.shape(x)[0]):
        items.append(x[: i + 1])
    return paddle.stack(items)


@converted
def drop_items(x, index):
    items = []
    for i in range(paddle.shape(x)[0]):
        items.append(x[i] * 2)
    dropped = items.pop(index)
    return dropped, paddle.concat(items), paddle.concat(items[1:3])


case(
    "array_write/stacked_shapes_differ",
    stack_growing,
    f32("n", 2),
    modes=("dynamic",),
    raises="all items of an array to have one shape",
)
for index in -1, 1:
    case(
        f"array_pop+slice_array/at_{index}",
        drop_items,
        f32("m", "c"),
        index,
        modes=("dynamic",),
    )


def custom_layer(x, y):
    def forward(a, b):
        return a.tanh() * b, a + 1

    return paddle.static.nn.static_pylayer(forward, [x, y], lambda a, b: (a, b))


case("pylayer/two_results", custom_layer, f32("n", 3), f32("n", 3))


def test_matches_paddle(trial, references):
    trial.check(references)
