//===- Deformable.td - Convolutions whose taps move --------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_DEFORMABLE_TD
#define PDOP_DIALECT_PDOP_OPS_DEFORMABLE_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_DeformableOp<string mnemonic, list<Trait> traits, dag filter>
    : PdOp_Op<mnemonic, traits> {
  let arguments = !con((ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$offset), filter,
    (ins Optional<PdOp_FloatTensor>:$mask, PdOp_IntList<"1, 1">:$strides,
         PdOp_IntList<"0, 0">:$paddings, PdOp_IntList<"1, 1">:$dilations,
         PdOp_Int<"1">:$deformable_groups, PdOp_Int<"1">:$groups,
         PdOp_Int<"1">:$im2col_step));
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_DeformableConvOp : PdOp_DeformableOp<"deformable_conv",
    [Composite, PdOp_DecomposedEarly], (ins PdOp_FloatTensor:$filter)> {
  let summary = "A convolution that moves each tap by its own offset";
  let description = [{
    All tensors are NCHW. The channels of `x` fall into `deformable_groups`. For each
    of those and each tap, `offset` has a channel for the move down and one for the
    move to the right, and `mask` has a factor. Samples are bilinear, and zeros lie
    outside `x`. `im2col_step` has no effect.

    ```mlir
    %0 = pd_op.deformable_conv %x, %offset, %filter
        : (tensor<1x4x8x8xf32>, tensor<1x18x6x6xf32>, tensor<5x4x3x3xf32>) -> tensor<1x5x6x6xf32>
    ```
  }];
}

def PdOp_DeformablePatchesOp : PdOp_DeformableOp<"deformable_patches",
    [Primitive, PdOp_Internal], (ins PdOp_IntListAttr:$kernel_sizes)> {
  let summary = "The samples that a deformable convolution multiplies";
  let description = [{
    All tensors are NHWC, and otherwise as in `deformable_conv`. The result's axes
    run over images, rows, columns, `groups`, taps and the channels of a group.

    ```mlir
    %0 = pd_op.deformable_patches %x, %offset {kernel_sizes = [3, 3]}
        : (tensor<1x8x8x4xf32>, tensor<1x6x6x18xf32>) -> tensor<1x6x6x1x9x4xf32>
    ```
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_DEFORMABLE_TD
