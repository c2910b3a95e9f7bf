//===- Matmul.td - Matrix products -------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_MATMUL_TD
#define PDOP_DIALECT_PDOP_OPS_MATMUL_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_MatmulOp : PdOp_Op<"matmul",
    [Primitive, DeclareOpInterfaceMethods<LinearOpInterface>]> {
  let summary = "Matrix product";
  let description = [{
    Multiplies the last two dimensions and broadcasts the others. A vector has no
    transpose, and adds no dimension to the result.

    ```mlir
    %0 = pd_op.matmul %x, %y {transpose_y = true}
        : (tensor<?x?x8xf32>, tensor<4x8xf32>) -> tensor<?x?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_NumberTensor:$y,
    PdOp_Bool<"false">:$transpose_x, PdOp_Bool<"false">:$transpose_y);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_BmmOp : PdOp_Op<"bmm", [Composite]> {
  let summary = "Products of two equally long batches of matrices";
  let description = [{
    ```mlir
    %0 = pd_op.bmm %x, %y
        : (tensor<?x2x8xf32>, tensor<?x8x4xf32>) -> tensor<?x2x4xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_NumberTensor:$y);
  let results = (outs PdOp_NumberTensor:$out);
}

class PdOp_AddProductOp<string mnemonic> : PdOp_Op<mnemonic, [Composite]> {
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$x,
    PdOp_FloatTensor:$y, PdOp_Real<"1.0">:$beta, PdOp_Real<"1.0">:$alpha);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_AddmmOp : PdOp_AddProductOp<"addmm"> {
  let summary = "Adds to a product of matrices";
  let description = [{
    `beta * input + alpha * matmul(x, y)`. `input` has rank 1 or 2, and broadcasts
    to the product. A term with the factor 0 is left out, even if it is NaN.

    ```mlir
    %0 = pd_op.addmm %bias, %x, %y {alpha = 0.5}
        : (tensor<4xf32>, tensor<?x8xf32>, tensor<8x4xf32>) -> tensor<?x4xf32>
    ```
  }];
}

def PdOp_BaddbmmOp : PdOp_AddProductOp<"baddbmm"> {
  let summary = "Adds to a batch of products of matrices";
  let description = [{
    `beta * input + alpha * bmm(x, y)`. `input` broadcasts to the product. If it
    has rank 2, it holds one row for each matrix. A term with the factor 0 is left
    out, even if it is NaN.

    ```mlir
    %0 = pd_op.baddbmm %bias, %x, %y {beta = 2.0}
        : (tensor<1x1x4xf32>, tensor<?x2x8xf32>, tensor<?x8x4xf32>)
        -> tensor<?x2x4xf32>
    ```
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_MATMUL_TD
