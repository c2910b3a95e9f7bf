"""Fourier transforms, and the complex numbers around them."""

from harness import Cases, f32, f64, paddle

case = Cases()

# Powers of two, a prime, a composite number and a single point.
LENGTHS = {"k": (16, 13, 50, 1, 2)}


def real_pairs(function):
    return lambda *arguments, **options: paddle.as_real(function(*arguments, **options))


def on_complex(function):
    """`function` takes complex tensors, and the case takes pairs of reals."""
    return lambda *pairs: function(*map(paddle.as_complex, pairs))


case(
    "fft_r2c/one_sided",
    real_pairs(paddle.fft.rfft),
    f32("n", "k", 3),
    axis=1,
    sizes=LENGTHS,
)
case("fft_r2c/two_sided", real_pairs(paddle.fft.fft2), f64("n", 6, 8), norm="ortho")
case("fft_r2c/two_axes", real_pairs(paddle.fft.rfftn), f32(5, "n", 6), axes=[2, 0])
case("fft_r2c/inverse", real_pairs(paddle.fft.ihfft), f32("n", 10))
case("fft_r2c/long", lambda x: paddle.fft.rfft(x).abs(), f32(100_003), modes=["static"])
case("fft_r2c+angle/phases", lambda x: paddle.angle(paddle.fft.rfft(x)), f32(20, 12))
for norm in "backward", "forward":
    case(
        f"fft_c2c/{norm}",
        lambda x, norm: paddle.as_real(
            paddle.fft.ifft(paddle.as_complex(x), norm=norm)
        ),
        f32("n", "k", 2),
        norm,
        sizes=LENGTHS,
    )
case(
    "fft_c2c/padded",
    real_pairs(on_complex(lambda x: paddle.fft.fft(x, 12))),
    f32("n", 7, 2),
)
case("fft_c2r/even", on_complex(paddle.fft.irfft), f32("n", "k", 2))
case(
    "fft_c2r/odd", on_complex(lambda x: paddle.fft.irfft2(x, (4, 9))), f64("n", 4, 5, 2)
)
case("fft_c2r/hermitian", on_complex(paddle.fft.hfft), f32("n", 6, 2))
case(
    "fft_r2c+frame/spectrogram",
    lambda x: paddle.signal.stft(x, 20, 5).abs() ** 2,
    f32(2, 100),
)

PAIR = f32("n", 4, 4, 2), f32(4, 4, 2).within(0.5, 2)
for name in "add", "subtract", "multiply", "divide", "matmul":
    case(f"{name}/complex", real_pairs(on_complex(getattr(paddle, name))), *PAIR)
case(
    "real+imag+conj+abs/parts",
    on_complex(lambda x: [x.real(), x.conj().imag(), x.abs()]),
    f32("n", 3, 2).containing(1e30),
)
case(
    "complex+scale+transpose+concat+sum/moved",
    real_pairs(
        lambda x, y: paddle.concat(
            [paddle.scale(paddle.complex(x, y), 2, 1).transpose([1, 0])[1:]] * 2
        ).sum(1)
    ),
    f32("n", 4),
    f32(4),
)
case(
    "cast/complex",
    lambda x: paddle.as_real(x.astype("complex64").astype("complex128")),
    f32("n"),
)


def test_matches_paddle(trial, references):
    trial.check(references)
