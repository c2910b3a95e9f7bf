//===- Normalization.td - Normalization --------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_NORMALIZATION_TD
#define PDOP_DIALECT_PDOP_OPS_NORMALIZATION_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_BatchNormOp : PdOp_Op<"batch_norm",
    [Composite, PdOp_DecomposedEarly, AttrSizedOperandSegments, PdOp_DataFormat<>]> {
  let summary = "Normalizes each channel";
  let description = [{
    `(x - mean) / sqrt(variance + epsilon) * scale + bias`, for `x` of rank 2 to 5.

    The running statistics are used if `use_global_stats`, or if `is_test` without
    `trainable_statistics`. Otherwise the batch's mean and biased variance are,
    and `mean_out` and `variance_out` move towards them by `1 - momentum`.
    `saved_variance` is the reciprocal of the deviation. `reserve_space` has no
    meaning, and must be unused.

    ```mlir
    %0:6 = pd_op.batch_norm %x, %mean, %variance bias %bias {is_test = true}
        : (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
        -> (tensor<?x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>,
            tensor<4xf32>, tensor<?xui8>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$mean,
    PdOp_FloatTensor:$variance, Optional<PdOp_FloatTensor>:$scale,
    Optional<PdOp_FloatTensor>:$bias, PdOp_Bool<"false">:$is_test,
    PdOp_Real<"0.9">:$momentum, PdOp_Real<"1e-5">:$epsilon,
    PdOp_DataFormatAttr:$data_format, PdOp_Bool<"false">:$use_global_stats,
    PdOp_Bool<"false">:$trainable_statistics);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$mean_out,
    PdOp_FloatTensor:$variance_out, PdOp_FloatTensor:$saved_mean,
    PdOp_FloatTensor:$saved_variance, PdOp_Tensor:$reserve_space);
  let assemblyFormat = [{
    $x `,` $mean `,` $variance (`scale` $scale^)? (`bias` $bias^)? attr-dict
    `:` functional-type(operands, results)
  }];
  let extraClassDefinition = PdOp_DataFormatMethods;
}

// A normalization by the statistics of `x` itself, which it also returns.
class PdOp_SelfNormalizationOp<string mnemonic, dag attributes = (ins),
                               list<Trait> traits = []>
    : PdOp_Op<mnemonic, [Composite, AttrSizedOperandSegments] # traits> {
  let arguments = !con((ins PdOp_FloatTensor:$x, Optional<PdOp_FloatTensor>:$scale,
    Optional<PdOp_FloatTensor>:$bias, PdOp_Real<"1e-5">:$epsilon), attributes);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$mean,
                      PdOp_FloatTensor:$variance);
  let assemblyFormat = [{
    $x (`scale` $scale^)? (`bias` $bias^)? attr-dict
    `:` functional-type(operands, results)
  }];
}

def PdOp_LayerNormOp : PdOp_SelfNormalizationOp<"layer_norm",
    (ins PdOp_Int<"1">:$begin_norm_axis),
    [PdOp_LayoutRule<["canChangeLayout", "changeLayout"]>]> {
  let summary = "Normalizes over the last axes";
  let description = [{
    `(x - mean) / sqrt(variance + epsilon) * scale + bias`, with the mean and biased
    variance over the axes from `begin_norm_axis` on. `scale` and `bias` are
    vectors with an item for each element of those axes.

    ```mlir
    %out, %mean, %variance = pd_op.layer_norm %x scale %scale {begin_norm_axis = 2}
        : (tensor<?x5x8xf32>, tensor<8xf32>)
        -> (tensor<?x5x8xf32>, tensor<?x5xf32>, tensor<?x5xf32>)
    ```
  }];
}

def PdOp_GroupNormOp : PdOp_SelfNormalizationOp<"group_norm",
    (ins PdOp_IntAttr:$groups, PdOp_DataFormatAttr:$data_format),
    [PdOp_DataFormat<>]> {
  let summary = "Normalizes groups of channels in each sample";
  let description = [{
    `(x - mean) / sqrt(variance + epsilon) * scale + bias`, with a mean and a biased
    variance for each sample and group. `scale` and `bias` have an item for each
    channel.

    ```mlir
    %out, %mean, %variance = pd_op.group_norm %x bias %bias {groups = 2}
        : (tensor<?x6x?xf32>, tensor<6xf32>)
        -> (tensor<?x6x?xf32>, tensor<?x2xf32>, tensor<?x2xf32>)
    ```
  }];
  let extraClassDefinition = PdOp_DataFormatMethods;
}

def PdOp_InstanceNormOp
    : PdOp_SelfNormalizationOp<"instance_norm", (ins), [PdOp_DataFormat<>]> {
  let summary = "Normalizes each channel of each sample";
  let description = [{
    Like `group_norm` with a group for each channel, on axis 1. The statistics are
    flat, and `saved_variance` is the reciprocal of the deviation. With
    `data_format = "NHWC"`, which Paddle lacks, the channels are on the last axis.

    ```mlir
    %out, %saved_mean, %saved_variance = pd_op.instance_norm %x
        : (tensor<2x3x?xf32>) -> (tensor<2x3x?xf32>, tensor<6xf32>, tensor<6xf32>)
    ```
  }];
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$saved_mean,
                      PdOp_FloatTensor:$saved_variance);
}

#endif // PDOP_DIALECT_PDOP_OPS_NORMALIZATION_TD
