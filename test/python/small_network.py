"""Small models that compile quickly."""

from pathlib import Path

import numpy as np

DIGITS = Path(__file__).parents[2] / "examples/digits/model"

# Runs until another thread changes its input, which it reads in place.
SPIN = """
!n = tensor<1xi64>
!b = tensor<1xi1>
func.func @model(%flags: tensor<2xi64>) -> !n {
  %zero = pd_op.constant dense<0> : !n
  %axis = pd_op.constant dense<0> : !n
  %true = pd_op.constant dense<true> : !b
  %last = pd_op.while %true, %zero : (!b, !n) -> !n {
  ^bb0(%index: !n):
    %flag = pd_op.gather %flags, %index, %axis : (tensor<2xi64>, !n, !n) -> !n
    %again = pd_op.equal %flag, %zero : (!n, !n) -> !b
    pd_op.yield %again, %flag : !b, !n
  }
  return %last : !n
}
"""


def _weight(name, *shape):
    values = np.random.default_rng(0).standard_normal(shape, np.float32) / 8
    kind = f"tensor<{'x'.join(map(str, shape))}xf32>"
    text = values.tobytes().hex()
    return f"!{name} = {kind}", f'%{name} = pd_op.constant dense<"0x{text}"> : {kind}'


def write_network(folder):
    """For pictures of any size: bands of rows, a Winograd layer and a global sum."""
    weights = [_weight("a", 32, 3, 3, 3), _weight("b", 32, 1, 3, 3)]
    weights += [_weight("c", 32, 32, 3, 3), _weight("d", 2, 32, 1, 1)]
    aliases, constants = map("\n".join, zip(*weights, strict=True))
    path = folder / "network.mlir"
    path.write_text(f"""
    {aliases}
    !x = tensor<?x3x?x?xf32>
    !h = tensor<?x32x?x?xf32>
    !y = tensor<?x2x?x?xf32>
    !mean = tensor<?x32x1x1xf32>
    func.func @model(%x: !x {{pd_op.name = "x"}}) -> !y {{
      {constants}
      %one = pd_op.constant dense<1> : tensor<2xi64>
      %0 = pd_op.conv2d %x, %a {{paddings = [1, 1]}} : (!x, !a) -> !h
      %1 = pd_op.depthwise_conv2d %0, %b {{paddings = [1, 1], groups = 32}}
          : (!h, !b) -> !h
      %2 = pd_op.conv2d %1, %c {{paddings = [1, 1]}} : (!h, !c) -> !h
      %3 = pd_op.pool2d %2, %one {{pooling_type = "avg", adaptive = true}}
          : (!h, tensor<2xi64>) -> !mean
      %4 = pd_op.multiply %2, %3 : (!h, !mean) -> !h
      %5 = pd_op.conv2d %4, %d : (!h, !d) -> !y
      return %5 : !y
    }}""")
    return path


def draw_picture(height, width, batch=1):
    generator = np.random.default_rng([batch, height, width])
    return generator.standard_normal((batch, 3, height, width), np.float32)
