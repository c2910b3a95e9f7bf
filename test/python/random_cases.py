"""The random ops, whose results cannot be compared with Paddle's one by one."""

from harness import Cases, F, f32, paddle

case = Cases()
ROWS = f32("n", 4)
case("uniform/range", lambda x: paddle.uniform(paddle.shape(x), min=2, max=5), ROWS)
case("uniform/seeded", lambda x: paddle.uniform(paddle.shape(x), seed=7), ROWS)
case("gaussian/pair", lambda x: [paddle.randn(paddle.shape(x)) for _ in "ab"], ROWS)
case("randint/range", lambda x: paddle.randint(-2, 3, paddle.shape(x)), ROWS)
case(
    "randperm/order",
    lambda x: paddle.randperm(50) + (x[0, 0] * 0).astype("int64"),
    ROWS,
)
case("bernoulli/shares", lambda x: paddle.bernoulli(x / 4), ROWS.within(1, 2))
case("exponential/rate", lambda x: (x * 1).exponential_(2), ROWS)
for replacement in False, True:
    case(
        f"multinomial/{replacement}",
        paddle.multinomial,
        ROWS.within(1, 2),
        3,
        replacement,
    )
case(
    "gumbel_softmax/hard",
    lambda x: F.gumbel_softmax(x.log(), hard=True),
    ROWS.within(1, 2),
)
