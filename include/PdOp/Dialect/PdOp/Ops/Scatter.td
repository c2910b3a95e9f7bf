//===- Scatter.td - Ops that write at given indices --------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SCATTER_TD
#define PDOP_DIALECT_PDOP_OPS_SCATTER_TD

include "PdOp/Dialect/PdOp/Base.td"

// Each gives a changed copy of its first operand.
class PdOp_UpdateOp<string mnemonic, Trait kind, string summaryText>
    : PdOp_Op<mnemonic, [kind]> {
  let summary = summaryText;
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_ScatterOp : PdOp_UpdateOp<"scatter", Primitive, "Replaces rows"> {
  let description = [{
    Row `index[i]` becomes row `i` of `updates`. Of several updates to one row the last
    counts, or their sum without `overwrite`. A negative index counts from the end,
    and one out of range is an error, here and in the other ops of this family.

    ```mlir
    %0 = pd_op.scatter %x, %index, %updates
        : (tensor<9x4xf32>, tensor<2xi64>, tensor<2x4xf32>) -> tensor<9x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$index, PdOp_Tensor:$updates,
    PdOp_Bool<"true">:$overwrite);
}

def PdOp_IndexAddOp : PdOp_UpdateOp<"index_add", Primitive, "Adds to slices"> {
  let description = [{
    Slice `i` of `add_value` along `axis` is added to slice `index[i]`.

    ```mlir
    %0 = pd_op.index_add %x, %index, %terms {axis = 1}
        : (tensor<9x4xf32>, tensor<2xi64>, tensor<9x2xf32>) -> tensor<9x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IndexTensor:$index,
    PdOp_Tensor:$add_value, PdOp_Int<"0">:$axis);
}

def PdOp_PutAlongAxisOp : PdOp_UpdateOp<"put_along_axis", Primitive,
    "Writes elements at indices along an axis"> {
  let description = [{
    The counterpart of `take_along_axis`. `reduce` combines the values that go to one
    place, and with `include_self` the element that was there. A mean of integers is
    rounded down.

    ```mlir
    %0 = pd_op.put_along_axis %x, %indices, %values {axis = 1, reduce = "add"}
        : (tensor<9x4xf32>, tensor<9x2xi64>, tensor<9x2xf32>) -> tensor<9x4xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$arr, PdOp_IndexTensor:$indices,
    PdOp_NumberTensor:$values, PdOp_IntAttr:$axis,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["assign", "add", "mul", "multiply", "mean",
                                         "amax", "amin"]>, "assign">:$reduce,
    PdOp_Bool<"true">:$include_self);
}

def PdOp_ScatterNdAddOp : PdOp_UpdateOp<"scatter_nd_add", Composite,
    "Adds to slices that several indices name"> {
  let description = [{
    The last axis of `index`, whose extent is static, runs over leading axes of `x`.

    ```mlir
    %0 = pd_op.scatter_nd_add %x, %index, %updates
        : (tensor<9x5x4xf32>, tensor<?x2xi64>, tensor<?x4xf32>) -> tensor<9x5x4xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IndexTensor:$index,
    PdOp_NumberTensor:$updates);
}

def PdOp_IndexPutOp : PdOp_UpdateOp<"index_put", Composite,
    "`x[indices] = value`, or `+=` if `accumulate`"> {
  let description = [{
    `indices` run over the leading axes, and broadcast against each other. A mask among
    them stands for the indices of its true elements. `value` broadcasts too.

    ```mlir
    %0 = pd_op.index_put %x, %mask, %value
        : (tensor<9x4xf32>, tensor<9xi1>, tensor<4xf32>) -> tensor<9x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, Variadic<RankedTensorOf<[I1, I32, I64]>>:$indices,
    PdOp_Tensor:$value, PdOp_Bool<"false">:$accumulate);
}

def PdOp_MaskedFillOp : PdOp_Op<"masked_fill",
    [Composite, PdOp_Elementwise, PdOp_LayoutRule<["getNumLayoutOperands"]>]> {
  let summary = "Replaces the elements where a mask is true";
  let description = [{
    The three operands broadcast against each other.

    ```mlir
    %0 = pd_op.masked_fill %x, %mask, %value
        : (tensor<?x4xf32>, tensor<4xi1>, tensor<f32>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_BoolTensor:$mask, PdOp_Tensor:$value);
  let results = (outs PdOp_Tensor:$out);
}

class PdOp_UnpoolLikeOp<string mnemonic, string format, dag sizes, code example>
    : PdOp_Op<mnemonic, [Composite]> {
  let summary = "Undoes max pooling, with zeros in the other places";
  let description = [{
    `indices` holds each element's place within its channel of the result, whose spatial
    extents are `output_size`. The pooling's window has no effect.

    ```mlir
    %0 = pd_op.}] # mnemonic # example # [{
    ```
  }];
  let arguments = !con((ins PdOp_NumberTensor:$x, PdOp_IndexTensor:$indices), sizes,
    (ins PdOp_IntList<"">:$ksize, PdOp_IntList<"">:$strides,
         DefaultValuedStrAttr<PdOp_OneOfAttr<[format]>, format>:$data_format));
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_UnpoolOp : PdOp_UnpoolLikeOp<"unpool", "NCHW",
    (ins PdOp_IndexTensor:$output_size, PdOp_IntList<"">:$padding), [{ %x, %indices, %size
        : (tensor<1x2x4x4xf32>, tensor<1x2x4x4xi32>, tensor<2xi64>) -> tensor<1x2x?x?xf32>}]>;

def PdOp_Unpool3dOp : PdOp_UnpoolLikeOp<"unpool3d", "NCDHW",
    (ins PdOp_IntListAttr:$output_size, PdOp_IntList<"">:$paddings),
    [{ %x, %indices {output_size = [4, 4, 4]}
        : (tensor<1x1x2x2x2xf32>, tensor<1x1x2x2x2xi32>) -> tensor<1x1x4x4x4xf32>}]>;

#endif // PDOP_DIALECT_PDOP_OPS_SCATTER_TD
