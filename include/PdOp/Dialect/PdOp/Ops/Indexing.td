//===- Indexing.td - Ops that read at given indices --------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_INDEXING_TD
#define PDOP_DIALECT_PDOP_OPS_INDEXING_TD

include "PdOp/Dialect/PdOp/Base.td"

// An index that is out of range is an error when the model runs.

def PdOp_GatherOp : PdOp_Op<"gather", [Primitive]> {
  let summary = "The slices at some indices along an axis";
  let description = [{
    `index` is a vector or a column, or a scalar, which removes the axis. A
    negative index counts from the end. `axis` is constant.

    ```mlir
    %0 = pd_op.gather %x, %index, %axis
        : (tensor<?x8xf32>, tensor<3xi64>, tensor<1xi32>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$index,
    PdOp_IndexTensor:$axis);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_GatherNdOp : PdOp_Op<"gather_nd", [Primitive]> {
  let summary = "The slices at some tuples of indices";
  let description = [{
    The last axis of `index` is static, and holds an index for each of the first axes
    of `x`. A negative index counts from the end.

    ```mlir
    %0 = pd_op.gather_nd %x, %index
        : (tensor<?x8x4xf32>, tensor<?x3x2xi64>) -> tensor<?x3x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$index);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_TakeAlongAxisOp : PdOp_Op<"take_along_axis", [Primitive]> {
  let summary = "An element for each index, along an axis";
  let description = [{
    The result has the shape of `indices`, which along the other axes is no larger
    than `arr`. A negative index counts from the end.

    ```mlir
    %0 = pd_op.take_along_axis %x, %indices {axis = 1}
        : (tensor<?x8xf32>, tensor<?x3xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$arr, PdOp_IndexTensor:$indices,
    PdOp_IntAttr:$axis);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_IndexSelectOp : PdOp_Op<"index_select", [Composite]> {
  let summary = "The slices at a list of indices along an axis";
  let description = [{
    `index` is a vector or a column. A negative index counts from the end.

    ```mlir
    %0 = pd_op.index_select %x, %index {axis = 1}
        : (tensor<?x8xf32>, tensor<3xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$index,
    PdOp_Int<"0">:$axis);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_IndexSampleOp : PdOp_Op<"index_sample", [Composite]> {
  let summary = "Picks elements from each row of a matrix";
  let description = [{
    `index` has a row for each row of `x`. No index is negative.

    ```mlir
    %0 = pd_op.index_sample %x, %index
        : (tensor<?x8xf32>, tensor<?x3xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$index);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_EmbeddingOp : PdOp_Op<"embedding", [Composite]> {
  let summary = "Looks up rows of a table";
  let description = [{
    The index `padding_idx` gives zeros, unless it is -1. No other index is
    negative. `sparse` affects only gradients.

    ```mlir
    %0 = pd_op.embedding %ids, %table {padding_idx = 0}
        : (tensor<?x?xi64>, tensor<100x8xf32>) -> tensor<?x?x8xf32>
    ```
  }];
  let arguments = (ins PdOp_IndexTensor:$x, PdOp_NumberTensor:$weight,
    PdOp_Int<"-1">:$padding_idx, PdOp_Bool<"false">:$sparse);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_OneHotOp : PdOp_Op<"one_hot", [Composite]> {
  let summary = "For each index, a vector of zeros with a one there";
  let description = [{
    Each index is at least 0 and below `num_classes`.

    ```mlir
    %0 = pd_op.one_hot %x, %classes
        : (tensor<?xi64>, tensor<1xi32>) -> tensor<?x10xf32>
    ```
  }];
  let arguments = (ins PdOp_IndexTensor:$x, PdOp_IndexTensor:$num_classes);
  let results = (outs RankedTensorOf<[F32]>:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_INDEXING_TD
