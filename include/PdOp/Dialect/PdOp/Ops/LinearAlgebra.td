//===- LinearAlgebra.td - Inverses, distances and norms of matrices -*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_LINEARALGEBRA_TD
#define PDOP_DIALECT_PDOP_OPS_LINEARALGEBRA_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_InverseOp : PdOp_Op<"inverse", [Primitive]> {
  let summary = "The inverse of each square matrix";
  let description = [{
    It is found by elimination in `f64`. A singular matrix is an error.

    ```mlir
    %0 = pd_op.inverse %x : (tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_DistOp : PdOp_Op<"dist", [Composite]> {
  let summary = "The p-norm of all elements of `x - y`";
  let description = [{
    ```mlir
    %0 = pd_op.dist %x, %y {p = 1.0} : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$y, PdOp_Real<"2.0">:$p);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_NormOp : PdOp_Op<"norm", [Composite, PdOp_Misdeclared]> {
  let summary = "Scales vectors to a length of 1";
  let description = [{
    `norm` is `sqrt(sum(x * x) + epsilon)` along `axis`, and `out` is `x / norm`.

    ```mlir
    %out, %norm = pd_op.norm %x {axis = 1}
        : (tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<?x1xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IntAttr:$axis,
    PdOp_Real<"1e-10">:$epsilon, PdOp_Bool<"false">:$is_test);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$norm);
}

def PdOp_SpectralNormOp : PdOp_Op<"spectral_norm", [Composite]> {
  let summary = "Divides weights by an estimate of their greatest singular value";
  let description = [{
    The weights count as a matrix whose rows run along `dim`. `power_iters` steps of the
    power method improve the singular vectors `u` and `v`.

    ```mlir
    %0 = pd_op.spectral_norm %weight, %u, %v
        : (tensor<3x4xf32>, tensor<3xf32>, tensor<4xf32>) -> tensor<3x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$weight, PdOp_FloatTensor:$u, PdOp_FloatTensor:$v,
    PdOp_Int<"0">:$dim, PdOp_Int<"1">:$power_iters, PdOp_Real<"1e-12">:$eps);
  let results = (outs PdOp_FloatTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_LINEARALGEBRA_TD
