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

#endif // PDOP_DIALECT_PDOP_OPS_MATMUL_TD
