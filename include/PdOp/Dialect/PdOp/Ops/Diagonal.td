//===- Diagonal.td - Diagonals and triangles ---------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_DIAGONAL_TD
#define PDOP_DIALECT_PDOP_OPS_DIAGONAL_TD

include "PdOp/Dialect/PdOp/Base.td"

// A diagonal is named by how far above the main one it lies.

class PdOp_TriangleOp<string mnemonic> : PdOp_Op<mnemonic, [Composite]> {
  let arguments = (ins PdOp_Tensor:$x, PdOp_Int<"0">:$diagonal);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_TrilOp : PdOp_TriangleOp<"tril"> {
  let summary = "Zeroes the elements above a diagonal of each matrix";
  let description = [{
    ```mlir
    %0 = pd_op.tril %x {diagonal = -1} : (tensor<?x?xf32>) -> tensor<?x?xf32>
    ```
  }];
}

def PdOp_TriuOp : PdOp_TriangleOp<"triu"> {
  let summary = "Zeroes the elements below a diagonal of each matrix";
  let description = [{
    ```mlir
    %0 = pd_op.triu %x {diagonal = 1} : (tensor<?x?xf32>) -> tensor<?x?xf32>
    ```
  }];
}

def PdOp_DiagonalOp : PdOp_Op<"diagonal", [Primitive]> {
  let summary = "A diagonal of the matrices that two axes span";
  let description = [{
    `axis1` runs over rows and `axis2` over columns. Both are removed, and the
    diagonal `offset` places above the main one becomes the last axis.

    ```mlir
    %0 = pd_op.diagonal %x {axis1 = 1, axis2 = 2}
        : (tensor<?x3x4xf32>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Int<"0">:$offset, PdOp_Int<"0">:$axis1,
    PdOp_Int<"1">:$axis2);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_TraceOp : PdOp_Op<"trace", [Composite]> {
  let summary = "The sum of a diagonal";
  let description = [{
    The attributes are those of `diagonal`. The sum keeps the element type.

    ```mlir
    %0 = pd_op.trace %x : (tensor<?x?xf32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Int<"0">:$offset,
    PdOp_Int<"0">:$axis1, PdOp_Int<"1">:$axis2);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_DiagEmbedOp : PdOp_Op<"diag_embed", [Composite]> {
  let summary = "Lays each vector on a diagonal of a square of zeros";
  let description = [{
    The diagonal lies `offset` places above the main one. The squares' rows and columns
    run along `dim1` and `dim2` of the result.

    ```mlir
    %0 = pd_op.diag_embed %x {offset = 1} : (tensor<?x3xf32>) -> tensor<?x4x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$input, PdOp_Int<"0">:$offset, PdOp_Int<"-2">:$dim1,
    PdOp_Int<"-1">:$dim2);
  let results = (outs PdOp_Tensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_DIAGONAL_TD
