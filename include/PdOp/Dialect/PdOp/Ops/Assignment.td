//===- Assignment.td - Ops that Paddle runs in place -------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ASSIGNMENT_TD
#define PDOP_DIALECT_PDOP_OPS_ASSIGNMENT_TD

include "PdOp/Dialect/PdOp/Base.td"

defvar PdOp_SliceBounds = (ins PdOp_IndexTensor:$starts, PdOp_IndexTensor:$ends,
  PdOp_IndexTensor:$steps, PdOp_IntListAttr:$axes);
defvar PdOp_SliceRank =
  (ins PdOp_IntList<"">:$decrease_axes, PdOp_IntList<"">:$none_axes);

def PdOp_SetValueWithTensorOp : PdOp_Op<"set_value_with_tensor", [Primitive]> {
  let summary = "A tensor with a slice replaced";
  let description = [{
    `x[starts:ends:steps] = values` along `axes`. `values` is broadcast to the
    slice, which lacks `decrease_axes` and has an extent of 1 before each of
    `none_axes`. The steps must be constants.

    ```mlir
    %0 = pd_op.set_value_with_tensor %x, %row, %starts, %ends, %steps
        {axes = [0], decrease_axes = [0]}
        : (tensor<?x3xf32>, tensor<3xf32>, tensor<1xi64>, tensor<1xi64>,
           tensor<1xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = !con((ins PdOp_Tensor:$x, PdOp_Tensor:$values),
                       PdOp_SliceBounds, PdOp_SliceRank);
  let results = (outs PdOp_Tensor:$out);
  let extraClassDeclaration = [{
    /// The elements that are replaced along one axis of `x`.
    struct Span {
      DimExpr first;
      DimExpr count;
      int64_t step = 1;
      /// The axis of `values` that runs along it, if there is one.
      std::optional<int64_t> valuesAxis;
    };
    ::llvm::SmallVector<Span> getSpans(ShapeTable &shapes);
  }];
}

def PdOp_SetValueOp : PdOp_Op<"set_value", [Composite]> {
  let summary = "A tensor with a slice replaced by constants";
  let description = [{
    Like `set_value_with_tensor`, with `values` written out as a tensor of `shape`.

    ```mlir
    %0 = pd_op.set_value %x, %starts, %ends, %steps
        {axes = [0], shape = [1], values = [1.5]}
        : (tensor<?xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32>
    ```
  }];
  let arguments = !con((ins PdOp_Tensor:$x), PdOp_SliceBounds, PdOp_SliceRank,
    (ins PdOp_IntListAttr:$shape,
         TypedArrayAttrBase<AnyAttrOf<[F64Attr, I64Attr, BoolAttr]>,
                            "list of numbers">:$values));
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_AssignOutOp : PdOp_Op<"assign_out", [Composite]> {
  let summary = "A copy of a tensor, in place of another";
  let description = [{
    `output` is the tensor that Paddle's `assign_out_` overwrites, and is not read.

    ```mlir
    %0 = pd_op.assign_out %x, %old : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Tensor:$output);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_IncrementOp : PdOp_Op<"increment", [Composite]> {
  let summary = "Adds a constant to a tensor of one element";
  let description = [{
    `value` is converted to the element type first.

    ```mlir
    %0 = pd_op.increment %i {value = 1.0} : (tensor<i64>) -> tensor<i64>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Real<"1.0">:$value);
  let results = (outs PdOp_NumberTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_ASSIGNMENT_TD
