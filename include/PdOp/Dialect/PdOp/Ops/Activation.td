//===- Activation.td - Activation functions ----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ACTIVATION_TD
#define PDOP_DIALECT_PDOP_OPS_ACTIVATION_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ActivationOp<string mnemonic, string summaryText, string formula,
                        dag attributes = (ins)>
    : PdOp_MapOp<mnemonic, PdOp_FloatTensor, [Composite]> {
  let summary = summaryText;
  let description = "\n    " # formula # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$x), attributes);
}

def PdOp_ReluOp : PdOp_ActivationOp<"relu", "Rectified linear unit",
    "`max(x, 0)`. As in Paddle, a NaN gives 0.">;

def PdOp_Relu6Op : PdOp_ActivationOp<"relu6", "Rectified linear unit, up to 6",
    "`clip(x, 0, 6)`. A NaN propagates.">;

def PdOp_LeakyReluOp : PdOp_ActivationOp<"leaky_relu",
    "Rectified linear unit with a slope below zero",
    "`x` if it is positive, and otherwise `x * negative_slope`.",
    (ins PdOp_Real<"0.02">:$negative_slope)>;

def PdOp_EluOp : PdOp_ActivationOp<"elu", "Exponential linear unit",
    "`x` if it is positive, and otherwise `alpha * (exp(x) - 1)`.",
    (ins PdOp_Real<"1.0">:$alpha)>;

def PdOp_SoftsignOp : PdOp_ActivationOp<"softsign", "A smooth sign function",
    "`x / (1 + |x|)`.">;

def PdOp_SigmoidOp : PdOp_ActivationOp<"sigmoid", "The logistic function",
    "`1 / (1 + exp(-x))`.">;

def PdOp_SiluOp : PdOp_ActivationOp<"silu", "Sigmoid linear unit",
    "`x * sigmoid(x)`.">;

def PdOp_SwishOp : PdOp_ActivationOp<"swish", "Another name for silu",
    "`x * sigmoid(x)`.">;

def PdOp_HardSigmoidOp : PdOp_ActivationOp<"hardsigmoid",
    "Piecewise linear sigmoid", "`x * slope + offset`, clipped to [0, 1].",
    (ins PdOp_Real<"0.2">:$slope, PdOp_Real<"0.5">:$offset)>;

def PdOp_HardSwishOp : PdOp_ActivationOp<"hardswish", "Piecewise quadratic swish",
    "`x * clip(x + 3, 0, 6) / 6`.">;

def PdOp_GeluOp : PdOp_ActivationOp<"gelu", "Gaussian error linear unit",
    "`x * (1 + erf(x / sqrt(2))) / 2`, or its tanh form if `approximate`.",
    (ins PdOp_Bool<"false">:$approximate)>;

def PdOp_ThresholdedReluOp : PdOp_ActivationOp<"thresholded_relu",
    "Rectified linear unit with a step",
    "`value` if `x` is at most `threshold`, and otherwise `x`.",
    (ins PdOp_Real<"1.0">:$threshold, PdOp_Real<"0.0">:$value)>;

def PdOp_CeluOp : PdOp_ActivationOp<"celu",
    "Continuously differentiable exponential linear unit",
    "`alpha * (exp(x / alpha) - 1)` if `x` is negative, and otherwise `x`.",
    (ins PdOp_Real<"1.0">:$alpha)>;

def PdOp_SeluOp : PdOp_ActivationOp<"selu", "Scaled exponential linear unit",
    "`scale * elu(x, alpha)`.",
    (ins PdOp_Real<"1.0507009873554805">:$scale,
         PdOp_Real<"1.6732632423543772">:$alpha)>;

def PdOp_SoftplusOp : PdOp_ActivationOp<"softplus", "A smooth relu",
    "`x` if `beta * x` is above `threshold`, and otherwise "
    "`log(1 + exp(beta * x)) / beta`.",
    (ins PdOp_Real<"1.0">:$beta, PdOp_Real<"20.0">:$threshold)>;

def PdOp_MishOp : PdOp_ActivationOp<"mish", "A smooth, self-gated relu",
    "`x * tanh(softplus(x))`, where `lambda` is the threshold of softplus.",
    (ins PdOp_Real<"20.0">:$lambda)>;

def PdOp_LogSigmoidOp : PdOp_ActivationOp<"logsigmoid",
    "The logarithm of sigmoid", "`-log(1 + exp(-x))`, without overflow.">;

def PdOp_HardTanhOp : PdOp_ActivationOp<"hardtanh", "Piecewise linear tanh",
    "`clip(x, t_min, t_max)`. A NaN propagates.",
    (ins PdOp_Real<"0.0">:$t_min, PdOp_Real<"24.0">:$t_max)>;

def PdOp_HardShrinkOp : PdOp_ActivationOp<"hardshrink", "Zeroes small values",
    "0 if `|x|` is below `threshold`, and otherwise `x`.",
    (ins PdOp_Real<"0.5">:$threshold)>;

def PdOp_SoftShrinkOp : PdOp_ActivationOp<"softshrink",
    "Moves values towards zero", "`x - clip(x, -threshold, threshold)`.",
    (ins DefaultValuedAttr<ConfinedAttr<PdOp_FloatAttr, [AttrConstraint<
        CPred<"::llvm::cast<::mlir::FloatAttr>($_self).getValueAsDouble() >= 0">,
        "that is not negative">]>, "0.5">:$threshold)>;

def PdOp_TanhShrinkOp : PdOp_ActivationOp<"tanh_shrink",
    "What tanh takes away", "`x - tanh(x)`.">;

def PdOp_PreluOp : PdOp_Op<"prelu", [Composite,
    PdOp_DataFormat<["canChangeLayout", "getNumLayoutOperands"]>]> {
  let summary = "Rectified linear unit with learnt slopes below zero";
  let description = [{
    `x` if it is positive, and otherwise `x * alpha`. By `mode`, `alpha` has one
    element for `all` of `x`, for each `channel`, or for each `element` of a sample.

    ```mlir
    %0 = pd_op.prelu %x, %alpha {mode = "channel"}
        : (tensor<?x3x?x?xf32>, tensor<3xf32>) -> tensor<?x3x?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$alpha,
    PdOp_DataFormatAttr:$data_format,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["all", "channel", "element"]>, "all">:$mode);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_RreluOp : PdOp_Op<"rrelu",
    [Composite, PdOp_Elementwise, PdOp_LayoutRule<["getNumLayoutResults"]>]> {
  let summary = "Randomized leaky relu, at inference";
  let description = [{
    `leaky_relu` with the slope `(lower + upper) / 2`. `noise` is the factor that
    each element got. Training is refused: `is_test` must be true.

    ```mlir
    %out, %noise = pd_op.rrelu %x : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"0.125">:$lower,
    PdOp_Real<"1.0 / 3">:$upper, PdOp_Bool<"true">:$is_test);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$noise);
}

def PdOp_MaxoutOp : PdOp_Op<"maxout", [Composite, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "The maximum of each run of channels";
  let description = [{
    Each `groups` neighbours along `axis` give one element.

    ```mlir
    %0 = pd_op.maxout %x {groups = 2} : (tensor<?x6x?x?xf32>) -> tensor<?x3x?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IntAttr:$groups, PdOp_Int<"1">:$axis);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_SwigluOp : PdOp_Op<"swiglu", [Composite]> {
  let summary = "A linear unit gated by silu";
  let description = [{
    `silu(x) * y`. Without `y`, the halves of the last axis of `x` are the two.

    ```mlir
    %0 = pd_op.swiglu %x : (tensor<?x8xf32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, Optional<PdOp_FloatTensor>:$y);
  let results = (outs PdOp_FloatTensor:$out);
}

class PdOp_SoftmaxLikeOp<string mnemonic, string summaryText, string formula>
    : PdOp_Op<mnemonic, [Composite, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = summaryText;
  let description = "\n    " # formula # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x {axis = 1} : (tensor<?x4xf32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Int<"-1">:$axis);
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDefinition = [{
    void $cppClass::changeLayout(::mlir::OpBuilder &, Layout target) {
      setAxis(permuteAxis(getAxis(), target));
    }
  }];
}

def PdOp_SoftmaxOp : PdOp_SoftmaxLikeOp<"softmax",
    "Exponentials that sum to 1 along an axis", "`exp(x) / sum(exp(x))`.">;

def PdOp_LogSoftmaxOp : PdOp_SoftmaxLikeOp<"log_softmax",
    "The logarithm of softmax",
    "`x - log(sum(exp(x)))`. Paddle's CPU kernel stops near -64; this does not.">;

#endif // PDOP_DIALECT_PDOP_OPS_ACTIVATION_TD
