//===- Loss.td - Loss functions ----------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_LOSS_TD
#define PDOP_DIALECT_PDOP_OPS_LOSS_TD

include "PdOp/Dialect/PdOp/Base.td"

// A loss of each element, against a label of the same shape and type.
class PdOp_PointwiseLossOp<string mnemonic, list<string> layoutMethods = []>
    : PdOp_Op<mnemonic, [Composite, PdOp_Elementwise,
        PdOp_LayoutRule<layoutMethods # ["getNumLayoutOperands"]>]> {
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDefinition = [{
    unsigned $cppClass::getNumLayoutOperands() { return 2; }
  }];
}

def PdOp_BceLossOp : PdOp_PointwiseLossOp<"bce_loss"> {
  let summary = "Binary cross entropy of probabilities";
  let description = [{
    `-label * log(input) - (1 - label) * log(1 - input)`, with each logarithm kept
    at -100 or above. An `input` outside [0, 1] gives NaN.

    ```mlir
    %0 = pd_op.bce_loss %input, %label
        : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$label);
}

def PdOp_LogLossOp : PdOp_PointwiseLossOp<"log_loss"> {
  let summary = "Binary cross entropy of probabilities, with a margin";
  let description = [{
    `-label * log(input + epsilon) - (1 - label) * log(1 - input + epsilon)`.

    ```mlir
    %0 = pd_op.log_loss %input, %label {epsilon = 1.0e-3}
        : (tensor<?x1xf32>, tensor<?x1xf32>) -> tensor<?x1xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$label,
                       PdOp_Real<"1e-4">:$epsilon);
}

def PdOp_HuberLossOp : PdOp_PointwiseLossOp<"huber_loss", ["getNumLayoutResults"]> {
  let summary = "A squared error that turns linear";
  let description = [{
    `residual` is `label - input`. The loss is `residual^2 / 2` up to a distance of
    `delta`, and `delta * (|residual| - delta / 2)` beyond it.

    ```mlir
    %out, %residual = pd_op.huber_loss %input, %label {delta = 2.0}
        : (tensor<?xf32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$label,
                       PdOp_Real<"1.0">:$delta);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$residual);
}

def PdOp_KlDivLossOp : PdOp_Op<"kldiv_loss", [Composite]> {
  let summary = "Kullback-Leibler divergence";
  let description = [{
    `label * (log(label) - x)`, and 0 where `label <= 0`. With `log_target`, `label`
    holds logarithms, as `x` does. `batchmean` divides the sum by the first extent.

    ```mlir
    %0 = pd_op.kldiv_loss %x, %label {reduction = "sum"}
        : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$label,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["none", "sum", "mean", "batchmean"]>,
                         "mean">:$reduction,
    PdOp_Bool<"false">:$log_target);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_SigmoidCrossEntropyOp
    : PdOp_Op<"sigmoid_cross_entropy_with_logits", [Composite]> {
  let summary = "Binary cross entropy of logits";
  let description = [{
    `(1 - label) * x + pos_weight * log(1 + exp(-x))`, and 0 where `label` truncates
    to `ignore_index`. `normalize` divides by the number of labels that differ from
    `ignore_index`. `pos_weight` is optional, and has the shape of `x`.

    ```mlir
    %0 = pd_op.sigmoid_cross_entropy_with_logits %x, %label {normalize = true}
        : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$label,
    Optional<PdOp_FloatTensor>:$pos_weight, PdOp_Bool<"false">:$normalize,
    PdOp_Int<"-100">:$ignore_index);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_CrossEntropyWithSoftmaxOp : PdOp_Op<"cross_entropy_with_softmax", [Composite]> {
  let summary = "The softmax of logits, and its cross entropy with labels";
  let description = [{
    Without `use_softmax`, `input` holds probabilities already. With `soft_label`, so does
    `label`. Otherwise it holds one class along `axis`, and `ignore_index` gives a loss of 0.
    A logarithm is at least -1e20. `numeric_stable_mode` has no effect.

    ```mlir
    %softmax, %loss = pd_op.cross_entropy_with_softmax %logits, %label
        : (tensor<?x3xf32>, tensor<?x1xi64>) -> (tensor<?x3xf32>, tensor<?x1xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_NumberTensor:$label,
    PdOp_Bool<"false">:$soft_label, PdOp_Bool<"true">:$use_softmax,
    PdOp_Bool<"true">:$numeric_stable_mode, PdOp_Int<"-100">:$ignore_index,
    PdOp_Int<"-1">:$axis);
  let results = (outs PdOp_FloatTensor:$softmax, PdOp_FloatTensor:$loss);
}

#endif // PDOP_DIALECT_PDOP_OPS_LOSS_TD
