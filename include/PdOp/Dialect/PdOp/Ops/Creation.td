//===- Creation.td - Ops that make tensors -----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_CREATION_TD
#define PDOP_DIALECT_PDOP_OPS_CREATION_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ConstantLikeOp<string mnemonic>
    : PdOp_Op<mnemonic, [Primitive, ConstantLike]> {
  let results = (outs PdOp_StaticTensor:$out);
  let assemblyFormat = "attr-dict `:` type($out)";
  let hasFolder = 1;
}

class PdOp_LiteralOp<string mnemonic>
    : Op<PdOp_Dialect, mnemonic, [
        Primitive, ConstantLike, Pure, AllTypesMatch<["value", "out"]>,
        DeclareOpInterfaceMethods<SymbolicShapeOpInterface>]> {
  let results = (outs PdOp_StaticTensor:$out);
  let hasFolder = 1;
  let hasVerifier = 1;
}

def PdOp_ConstantOp : PdOp_LiteralOp<"constant"> {
  let summary = "A constant tensor";
  let description = [{
    What folding makes. Paddle has no such op.

    ```mlir
    %0 = pd_op.constant dense<[1.0, 2.0]> : tensor<2xf32>
    ```
  }];
  let arguments = (ins ElementsAttr:$value);
  let assemblyFormat = "attr-dict $value";
}

def PdOp_ParameterOp : PdOp_LiteralOp<"parameter"> {
  let summary = "A named weight of the model";
  let description = [{
    ```mlir
    %0 = pd_op.parameter "linear_0.b_0" dense<[1.0, 2.0]> : tensor<2xf32>
    ```
  }];
  let arguments = (ins StrAttr:$name, ElementsAttr:$value);
  let assemblyFormat = "$name attr-dict $value";
}

def PdOp_FullOp : PdOp_ConstantLikeOp<"full"> {
  let summary = "A constant tensor with one value throughout";
  let description = [{
    `value` is a float whatever `dtype` is.

    ```mlir
    %0 = pd_op.full {shape = [2], value = 1.0, dtype = i32} : tensor<2xi32>
    ```
  }];
  let arguments = (ins PdOp_IntListAttr:$shape, PdOp_FloatAttr:$value,
                       PdOp_DTypeAttr:$dtype);
}

def PdOp_FullIntArrayOp : PdOp_ConstantLikeOp<"full_int_array"> {
  let summary = "A constant list of integers";
  let description = [{
    ```mlir
    %0 = pd_op.full_int_array {value = [1, -1], dtype = i64} : tensor<2xi64>
    ```
  }];
  let arguments = (ins PdOp_IntListAttr:$value,
                       TypeAttrOf<AnyTypeOf<[I32, I64]>>:$dtype);
}

def PdOp_FullWithTensorOp : PdOp_Op<"full_with_tensor", [Composite]> {
  let summary = "A tensor of a computed shape with one value throughout";
  let description = [{
    ```mlir
    %0 = pd_op.full_with_tensor %value, %shape {dtype = f32}
        : (tensor<1xf32>, tensor<2xi64>) -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$value, PdOp_IndexTensor:$shape,
                       PdOp_DTypeAttr:$dtype);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_Shape64Op : PdOp_Op<"shape64", [Primitive]> {
  let summary = "The extents of a tensor";
  let description = [{
    ```mlir
    %0 = pd_op.shape64 %x : (tensor<?x3xf32>) -> tensor<2xi64>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$input);
  let results = (outs RankedTensorOf<[I64]>:$out);
  let hasFolder = 1;
}

#endif // PDOP_DIALECT_PDOP_OPS_CREATION_TD
