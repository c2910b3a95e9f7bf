//===- Slicing.td - Ops that take parts of a tensor --------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SLICING_TD
#define PDOP_DIALECT_PDOP_OPS_SLICING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_StridedSliceOp : PdOp_Op<"strided_slice",
    [Primitive, PdOp_LayoutRule<["changeLayout"]>]> {
  let summary = "Evenly spaced elements of a box";
  let description = [{
    Along each of `axes`, takes `starts:ends:strides` as Python does. A stride may
    be negative, but not 0.

    ```mlir
    %0 = pd_op.strided_slice %x, %starts, %ends, %strides {axes = [1]}
        : (tensor<?x8xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>)
        -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$starts,
    PdOp_IndexTensor:$ends, PdOp_IndexTensor:$strides, PdOp_IntListAttr:$axes);
  let results = (outs PdOp_Tensor:$out);
  let extraClassDeclaration = [{
    /// One for each of the input's dimensions.
    ::llvm::SmallVector<Progression> getProgressions(ShapeTable &shapes);
  }];
}

class PdOp_SplittingOp<string mnemonic> : PdOp_Op<mnemonic,
    [Primitive, PdOp_LayoutRule<["getNumLayoutResults", "changeLayout"]>]> {
  let results = (outs Variadic<PdOp_Tensor>:$out);
  let extraClassDefinition = [{
    unsigned $cppClass::getNumLayoutResults() { return getNumResults(); }
    void $cppClass::changeLayout(::mlir::OpBuilder &builder, Layout target) {
      permuteAxisOperand(builder, getAxisMutable(), target);
    }
  }];
}

def PdOp_SplitOp : PdOp_SplittingOp<"split"> {
  let summary = "Cuts a tensor into parts of given sizes";
  let description = [{
    `sections` add up to the extent along `axis`. One of them may be -1, which
    stands for the rest. `axis` is constant.

    ```mlir
    %0:2 = pd_op.split %x, %sections, %axis
        : (tensor<?x8xf32>, tensor<2xi64>, tensor<1xi32>)
        -> (tensor<?x3xf32>, tensor<?x5xf32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$sections,
    PdOp_IndexTensor:$axis);
}

def PdOp_SplitWithNumOp : PdOp_SplittingOp<"split_with_num"> {
  let summary = "Cuts a tensor into equal parts";
  let description = [{
    `num` divides the extent along `axis`, which is constant.

    ```mlir
    %0:2 = pd_op.split_with_num %x, %axis {num = 2}
        : (tensor<?x8xf32>, tensor<1xi32>) -> (tensor<?x4xf32>, tensor<?x4xf32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$axis, PdOp_IntAttr:$num);
}

def PdOp_CropOp : PdOp_Op<"crop", [Composite]> {
  let summary = "The box of a given shape at given offsets";
  let description = [{
    An extent of -1 reaches to the end of its axis.

    ```mlir
    %0 = pd_op.crop %x, %shape, %offsets
        : (tensor<4x4xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$shape, PdOp_IndexTensor:$offsets);
  let results = (outs PdOp_Tensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_SLICING_TD
