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

def PdOp_SigmoidOp : PdOp_ActivationOp<"sigmoid", "The logistic function",
    "`1 / (1 + exp(-x))`.">;

def PdOp_HardSigmoidOp : PdOp_ActivationOp<"hardsigmoid",
    "Piecewise linear sigmoid", "`x * slope + offset`, clipped to [0, 1].",
    (ins PdOp_Real<"0.2">:$slope, PdOp_Real<"0.5">:$offset)>;

def PdOp_HardSwishOp : PdOp_ActivationOp<"hardswish", "Piecewise quadratic swish",
    "`x * clip(x + 3, 0, 6) / 6`.">;

def PdOp_GeluOp : PdOp_ActivationOp<"gelu", "Gaussian error linear unit",
    "`x * (1 + erf(x / sqrt(2))) / 2`, or its tanh form if `approximate`.",
    (ins PdOp_Bool<"false">:$approximate)>;

def PdOp_SoftmaxOp : PdOp_Op<"softmax", [Composite,
    PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Exponentials that sum to 1 along an axis";
  let description = [{
    ```mlir
    %0 = pd_op.softmax %x {axis = 1} : (tensor<?x4xf32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Int<"-1">:$axis);
  let results = (outs PdOp_FloatTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_ACTIVATION_TD
