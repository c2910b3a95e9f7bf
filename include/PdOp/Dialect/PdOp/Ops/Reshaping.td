//===- Reshaping.td - Ops that change only the shape -------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_RESHAPING_TD
#define PDOP_DIALECT_PDOP_OPS_RESHAPING_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ReshapingOp<string mnemonic, Trait kind, dag others>
    : PdOp_Op<mnemonic, [kind]> {
  let arguments = !con((ins PdOp_Tensor:$x), others);
  let results = (outs PdOp_Tensor:$out);
  let hasFolder = 1;
  let extraClassDefinition = [{
    ::mlir::OpFoldResult $cppClass::fold(FoldAdaptor adaptor) {
      return foldReshaping(getX(), adaptor.getX(), getType());
    }
  }];
}

def PdOp_ReshapeOp
    : PdOp_ReshapingOp<"reshape", Primitive, (ins PdOp_IndexTensor:$shape)> {
  let summary = "The same elements in another shape";
  let description = [{
    One entry of `shape` may be -1, for the extent that keeps the element count.
    An entry of 0 keeps the input's extent, unless the input is empty.

    ```mlir
    %0 = pd_op.reshape %x, %shape
        : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x6xf32>
    ```
  }];
}

def PdOp_FlattenOp : PdOp_ReshapingOp<"flatten", Composite,
    (ins PdOp_Int<"0">:$start_axis, PdOp_Int<"-1">:$stop_axis)> {
  let summary = "Merges a run of dimensions";
  let description = [{
    Both ends are included. A scalar becomes a vector of one element.

    ```mlir
    %0 = pd_op.flatten %x {start_axis = 1} : (tensor<?x2x3xf32>) -> tensor<?x6xf32>
    ```
  }];
}

def PdOp_SqueezeOp
    : PdOp_ReshapingOp<"squeeze", Composite, (ins PdOp_IndexTensor:$axis)> {
  let summary = "Removes dimensions of extent 1";
  let description = [{
    `axis` is constant, and an empty list means every static extent of 1. A listed
    static extent other than 1 stays; a listed dynamic one must be 1.

    ```mlir
    %0 = pd_op.squeeze %x, %axis : (tensor<?x1xf32>, tensor<1xi64>) -> tensor<?xf32>
    ```
  }];
  let hasCanonicalizeMethod = 1;
  let extraClassDeclaration = [{
    /// The axes that are removed, from last to first.
    ::llvm::SmallVector<int64_t> getRemovedAxes();
  }];
}

def PdOp_UnsqueezeOp
    : PdOp_ReshapingOp<"unsqueeze", Composite, (ins PdOp_IndexTensor:$axis)> {
  let summary = "Inserts dimensions of extent 1";
  let description = [{
    `axis` is constant. Its entries are inserted one after another.

    ```mlir
    %0 = pd_op.unsqueeze %x, %axis
        : (tensor<?xf32>, tensor<1xi64>) -> tensor<?x1xf32>
    ```
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_RESHAPING_TD
