//===- Manipulation.td - Ops that move elements ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_MANIPULATION_TD
#define PDOP_DIALECT_PDOP_OPS_MANIPULATION_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_TransposeOp : PdOp_Op<"transpose", [Primitive]> {
  let summary = "Permutes dimensions";
  let description = [{
    Dimension i of the result is dimension `perm[i]` of `x`.

    ```mlir
    %0 = pd_op.transpose %x {perm = [1, 0]} : (tensor<?x3xf32>) -> tensor<3x?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntListAttr:$perm);
  let results = (outs PdOp_Tensor:$out);
  let hasFolder = 1;
  let extraClassDeclaration = [{
    /// `perm`, with every axis counted from the front.
    ::llvm::SmallVector<int64_t> getPermutation();
  }];
}

def PdOp_ConcatOp : PdOp_Op<"concat",
    [Primitive, PdOp_LayoutRule<["getNumLayoutOperands", "changeLayout"]>]> {
  let summary = "Joins tensors along an axis";
  let description = [{
    `axis` is constant.

    ```mlir
    %0 = pd_op.concat [%x, %y], %axis
        : (tensor<?x2xf32>, tensor<?x3xf32>, tensor<1xi32>) -> tensor<?x5xf32>
    ```
  }];
  let arguments = (ins Variadic<PdOp_Tensor>:$x, PdOp_IndexTensor:$axis);
  let results = (outs PdOp_Tensor:$out);
  let assemblyFormat = [{
    ` ` `[` $x `]` `,` $axis attr-dict `:` functional-type(operands, results)
  }];
  let hasFolder = 1;
  let extraClassDeclaration = [{
    int64_t getJoinedAxis();
  }];
}

def PdOp_SliceOp : PdOp_Op<"slice",
    [Primitive, PdOp_LayoutRule<["canChangeLayout", "changeLayout"]>]> {
  let summary = "A box of elements";
  let description = [{
    Along each of `axes`, takes `starts` up to `ends` as Python does. The axes in
    `decrease_axis` have one element left, and are removed. `infer_flags` only
    tells Paddle which bounds are constant.

    ```mlir
    %0 = pd_op.slice %x, %starts, %ends {axes = [1], decrease_axis = [1]}
        : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$input, PdOp_IndexTensor:$starts,
    PdOp_IndexTensor:$ends, PdOp_IntListAttr:$axes, PdOp_IntList<"">:$infer_flags,
    PdOp_IntList<"">:$decrease_axis);
  let results = (outs PdOp_Tensor:$out);
  let extraClassDeclaration = [{
    struct Box { Dims offsets; Dims sizes; };
    /// With an entry for each of the input's dimensions.
    Box getBox(ShapeTable &shapes);
  }];
}

def PdOp_ExpandOp : PdOp_Op<"expand", [Primitive]> {
  let summary = "Broadcasts to a shape";
  let description = [{
    An entry of -1 in `shape` keeps the input's extent.

    ```mlir
    %0 = pd_op.expand %x, %shape : (tensor<3xf32>, tensor<2xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$shape);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_TemporalShiftOp
    : PdOp_Op<"temporal_shift", [Primitive, PdOp_DataFormat<>]> {
  let summary = "Takes some channels from the neighbouring frames of a clip";
  let description = [{
    The first axis holds clips of `seg_num` frames. Of C channels, those below
    `C * shift_ratio` come from the frame before, and the rest of those below
    `2 * C * shift_ratio` from the frame after. Both bounds are computed in `f32`
    and truncated. Frames outside the clip are zero.

    ```mlir
    %0 = pd_op.temporal_shift %x {seg_num = 4, shift_ratio = 0.125}
        : (tensor<?x8x7x7xf32>) -> tensor<?x8x7x7xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IntAttr:$seg_num,
    PdOp_Real<"0.25">:$shift_ratio, PdOp_DataFormatAttr:$data_format);
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDefinition = PdOp_DataFormatMethods;
}

#endif // PDOP_DIALECT_PDOP_OPS_MANIPULATION_TD
