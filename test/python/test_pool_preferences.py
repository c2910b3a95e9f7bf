"""The layout that `pool2d` prefers under each policy, cell by cell."""

import pytest
from mlir import ir

from harness.symbolic import run_passes

NCHW, NHWC = "NCHW", "NHWC"
# The largest small area, and the smallest large one.
SMALL, LARGE, DYNAMIC = "64x64", "17x241", "?x?"


def chosen_layout(policy, kind, channels, area, window, attributes=""):
    """Where a lone pooling of an NCHW argument ends up."""
    image, pooled = (f"tensor<1x{channels}x{a}xf32>" for a in (area, DYNAMIC))
    module = ir.Module.parse(
        f"""func.func @f(%x: {image}) -> {pooled} {{
          %k = pd_op.constant dense<{window}> : tensor<2xi64>
          %y = pd_op.pool2d %x, %k {{{attributes} pooling_type = "{kind}"}}
              : ({image}, tensor<2xi64>) -> {pooled}
          return %y : {pooled}
        }}""",
        ir.Context(),
    )
    run_passes(module, f"func.func(pd-auto-layout{{policy={policy}}})")
    return NHWC if NHWC in str(module) else NCHW


# The pooling, the area, channel counts at the cell's edges, and which of the windows
# from 1 to 9 prefer NHWC.
PADDLES_CELLS = [
    ("max", SMALL, (1, 16, 17, 512), range(2, 4)),
    ("max", LARGE, (1, 16), range(2, 6)),
    ("max", LARGE, (17, 512), range(2, 10)),
    ("avg", SMALL, (2, 16), range(7, 10)),
    ("avg", SMALL, (17, 32), range(2, 8)),
    ("avg", SMALL, (33, 64), range(5, 10)),
    ("avg", SMALL, (65, 128), range(2, 7)),
    ("avg", SMALL, (129, 512), range(2, 10)),
    ("avg", LARGE, (2, 63), range(2, 10)),
    ("avg", LARGE, (64, 512), range(2, 7)),
    # What is dynamic counts as small.
    ("max", DYNAMIC, (64,), range(2, 4)),
    ("max", "?x8192", (64,), range(2, 4)),
    ("max", LARGE, ("?",), range(2, 6)),
    ("avg", DYNAMIC, ("?",), range(7, 10)),
]


@pytest.mark.parametrize(("kind", "area", "channels", "windows"), PADDLES_CELLS)
def test_paddles_table(kind, area, channels, windows):
    for count in channels:
        chosen = {
            k: chosen_layout("paddle", kind, count, area, k) for k in range(1, 10)
        }
        assert [k for k in chosen if chosen[k] == NHWC] == list(windows), count


def test_paddle_keeps_oblong_windows_in_nchw():
    assert chosen_layout("paddle", "max", 64, LARGE, [2, 3]) == NCHW


def test_paddle_takes_an_adaptive_size_as_the_window():
    assert chosen_layout("paddle", "avg", 8, SMALL, 7, "adaptive = true,") == NHWC
    assert chosen_layout("paddle", "avg", 8, SMALL, 6, "adaptive = true,") == NCHW


@pytest.mark.parametrize("area", [SMALL, LARGE, DYNAMIC])
@pytest.mark.parametrize("kind", ["max", "avg"])
def test_cpu_transposes_only_for_overlapping_windows(kind, area):
    def choose(window, attributes):
        return chosen_layout("cpu", kind, 16, area, window, attributes)

    assert choose(3, "strides = [2, 2],") == NHWC
    assert choose([1, 2], "") == NHWC
    assert choose(2, "strides = [2, 2],") == NCHW
    assert choose(3, "global_pooling = true,") == NCHW
    assert choose(3, "adaptive = true,") == NCHW
