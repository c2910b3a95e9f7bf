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
        Primitive, ConstantLike, Pure, PdOp_Internal, AllTypesMatch<["value", "out"]>,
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

def PdOp_FullLikeOp : PdOp_Op<"full_like", [Composite]> {
  let summary = "A tensor of another's shape with one value throughout";
  let description = [{
    Without `dtype`, the result has the element type of `x`.

    ```mlir
    %0 = pd_op.full_like %x, %value {dtype = i32}
        : (tensor<?x3xf32>, tensor<1xf32>) -> tensor<?x3xi32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Tensor:$value,
                       OptionalAttr<PdOp_DTypeAttr>:$dtype);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_FullBatchSizeLikeOp : PdOp_Op<"full_batch_size_like", [Composite]> {
  let summary = "A tensor with one value throughout and one extent of another's";
  let description = [{
    Entry `output_dim_idx` of `shape` is replaced by the extent `input_dim_idx` of
    `input`. Neither counts from the end.

    ```mlir
    %0 = pd_op.full_batch_size_like %x {shape = [-1, 5], value = 1.0, dtype = f32}
        : (tensor<?x3xf32>) -> tensor<?x5xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$input, PdOp_IntListAttr:$shape,
    PdOp_DTypeAttr:$dtype, PdOp_FloatAttr:$value, PdOp_Int<"0">:$input_dim_idx,
    PdOp_Int<"0">:$output_dim_idx);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_AssignValueOp : PdOp_Op<"assign_value", [Composite]> {
  let summary = "A constant tensor, written out";
  let description = [{
    `values` are converted to `dtype`. The operand is the tensor that Paddle's
    `assign_value_` overwrites, and is not read.

    ```mlir
    %0 = pd_op.assign_value {shape = [2], values = [1.0, -1.0], dtype = i64}
        : () -> tensor<2xi64>
    ```
  }];
  let arguments = (ins Optional<PdOp_Tensor>:$output, PdOp_IntListAttr:$shape,
    PdOp_DTypeAttr:$dtype,
    TypedArrayAttrBase<AnyAttrOf<[F64Attr, I64Attr, BoolAttr]>,
                       "list of numbers">:$values);
  let results = (outs PdOp_Tensor:$out);
  let hasFolder = 1;
}

def PdOp_EmptyOp : PdOp_Op<"empty", [Composite]> {
  let summary = "A tensor whose elements are not meant to be read";
  let description = [{
    They are zeros.

    ```mlir
    %0 = pd_op.empty %shape {dtype = f32} : (tensor<2xi64>) -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_IndexTensor:$shape, PdOp_DTypeAttr:$dtype);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_EmptyLikeOp : PdOp_Op<"empty_like", [Composite]> {
  let summary = "Like `empty`, with another tensor's shape";
  let description = [{
    Without `dtype`, the result has the element type of `x`.

    ```mlir
    %0 = pd_op.empty_like %x : (tensor<?x3xf32>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, OptionalAttr<PdOp_DTypeAttr>:$dtype);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_LinspaceOp : PdOp_Op<"linspace", [Composite]> {
  let summary = "A given count of evenly spaced numbers";
  let description = [{
    `start` and `stop` are converted to `dtype` first, and both are included.

    ```mlir
    %0 = pd_op.linspace %start, %stop, %number {dtype = f32}
        : (tensor<1xf32>, tensor<1xf32>, tensor<1xi32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$start, PdOp_NumberTensor:$stop,
                       PdOp_IndexTensor:$number, TypeAttrOf<PdOp_Number>:$dtype);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_LogspaceOp : PdOp_Op<"logspace", [Composite]> {
  let summary = "Powers with evenly spaced exponents";
  let description = [{
    ```mlir
    %0 = pd_op.logspace %start, %stop, %number, %base {dtype = f32}
        : (tensor<1xf32>, tensor<1xf32>, tensor<1xi32>, tensor<1xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$start, PdOp_NumberTensor:$stop,
    PdOp_IndexTensor:$number, PdOp_NumberTensor:$base,
    TypeAttrOf<PdOp_Number>:$dtype);
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_NumelOp : PdOp_Op<"numel", [Composite]> {
  let summary = "The number of elements of a tensor";
  let description = [{
    ```mlir
    %0 = pd_op.numel %x : (tensor<?x3xf32>) -> tensor<i64>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x);
  let results = (outs RankedTensorOf<[I64]>:$size);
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

def PdOp_ShapeOp : PdOp_Op<"shape", [Composite, PdOp_Misdeclared]> {
  let summary = "A tensor's extents, in 32 bits";
  let description = [{
    ```mlir
    %0 = pd_op.shape %x : (tensor<?x3xf32>) -> tensor<2xi32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$input);
  let results = (outs PdOp_IndexTensor:$out);
}

def PdOp_IsEmptyOp : PdOp_Op<"is_empty", [Composite]> {
  let summary = "Whether a tensor has no elements";
  let description = [{
    ```mlir
    %0 = pd_op.is_empty %x : (tensor<?x3xf32>) -> tensor<i1>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x);
  let results = (outs PdOp_BoolTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_CREATION_TD
