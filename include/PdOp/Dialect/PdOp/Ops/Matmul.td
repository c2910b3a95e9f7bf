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

def PdOp_LinearV2Op : PdOp_Op<"linear_v2", [Composite]> {
  let summary = "A dense layer";
  let description = [{
    `matmul(input, weight) + bias`, which is how Paddle's GPU builds export
    `nn.Linear`. `bias` has one element for each column, or one for all.

    ```mlir
    %0 = pd_op.linear_v2 %x, %weight, %bias
        : (tensor<?x?x8xf32>, tensor<8x4xf32>, tensor<4xf32>) -> tensor<?x?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_FloatTensor:$weight,
    PdOp_FloatTensor:$bias, PdOp_Bool<"false">:$transpose_weight);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_DotOp : PdOp_Op<"dot", [Composite]> {
  let summary = "Inner product of two vectors, or of the rows of two matrices";
  let description = [{
    ```mlir
    %0 = pd_op.dot %x, %y : (tensor<?x8xf32>, tensor<?x8xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_NumberTensor:$y);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_MvOp : PdOp_Op<"mv", [Composite]> {
  let summary = "Product of a matrix and a vector";
  let description = [{
    ```mlir
    %0 = pd_op.mv %x, %vec : (tensor<?x8xf32>, tensor<8xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$vec);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_MultiDotOp : PdOp_Op<"multi_dot", [Composite]> {
  let summary = "Product of a chain of matrices";
  let description = [{
    Multiplies from left to right. The first and the last may be vectors.

    ```mlir
    %0 = pd_op.multi_dot %a, %b, %c
        : (tensor<?x3xf32>, tensor<3x4xf32>, tensor<4xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins Variadic<PdOp_FloatTensor>:$x);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_BilinearOp : PdOp_Op<"bilinear", [Composite]> {
  let summary = "Bilinear forms of the rows of two matrices";
  let description = [{
    Element `[n, k]` is `x[n] * weight[k] * y[n] + bias[0, k]`.

    ```mlir
    %0 = pd_op.bilinear %x, %y, %weight
        : (tensor<?x3xf32>, tensor<?x4xf32>, tensor<5x3x4xf32>) -> tensor<?x5xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$y,
    PdOp_FloatTensor:$weight, Optional<PdOp_FloatTensor>:$bias);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_EinsumOp : PdOp_Op<"einsum", [Composite]> {
  let summary = "Sums of products, in Einstein's notation";
  let description = [{
    Takes one or two operands, and an equation with an arrow and no ellipsis:
    `paddle.einsum` exports every other form in these terms. A letter that repeats
    within an operand takes its diagonal. A static extent of 1 broadcasts; a
    dynamic one does not.

    There are two more results for each operand, which serve training and must
    not be used.

    ```mlir
    %0:3 = pd_op.einsum %x {equation = "bii->b"}
        : (tensor<?x4x4xf32>) -> (tensor<?xf32>, tensor<f32>, tensor<?x4x4xf32>)
    ```
  }];
  let arguments = (ins Variadic<PdOp_FloatTensor>:$x, StrAttr:$equation);
  let results = (outs PdOp_FloatTensor:$out, Variadic<PdOp_FloatTensor>:$caches);
}

#endif // PDOP_DIALECT_PDOP_OPS_MATMUL_TD
