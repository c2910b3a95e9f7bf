//===- Selection.td - Ops whose data decides their size ----*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SELECTION_TD
#define PDOP_DIALECT_PDOP_OPS_SELECTION_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_NonzeroOp : PdOp_Op<"nonzero", [Primitive]> {
  let summary = "The indices of the elements that are not zero";
  let description = [{
    One row for each such element, in order.

    ```mlir
    %0 = pd_op.nonzero %x : (tensor<3x4xi1>) -> tensor<?x2xi64>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$condition);
  let results = (outs PdOp_IndexTensor:$out);
}

def PdOp_MaskedSelectOp : PdOp_Op<"masked_select", [Primitive]> {
  let summary = "The elements where a mask is true";
  let description = [{
    `x` and `mask` broadcast against each other.

    ```mlir
    %0 = pd_op.masked_select %x, %mask : (tensor<3x4xf32>, tensor<4xi1>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_BoolTensor:$mask);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_UniqueOp : PdOp_Op<"unique", [Primitive, PdOp_Misdeclared]> {
  let summary = "The distinct elements or slices, in ascending order";
  let description = [{
    Compares slices along `axis`, or elements if that list is empty. The other results
    say where each is first found, which one each of the input's is, and how many
    there are of each; one that is not asked for is empty. Every NaN is distinct.
    `is_sorted = false`, which Paddle's Python API never writes, is not supported.

    ```mlir
    %0:4 = pd_op.unique %x {dtype = i64, return_counts = true}
        : (tensor<9xf32>) -> (tensor<?xf32>, tensor<0xi64>, tensor<0xi64>, tensor<?xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Bool<"false">:$return_index,
    PdOp_Bool<"false">:$return_inverse, PdOp_Bool<"false">:$return_counts,
    PdOp_IntList<"">:$axis, TypeAttrOf<AnyTypeOf<[I32, I64]>>:$dtype,
    PdOp_Bool<"true">:$is_sorted);
  // The shape rule checks the element types, which files declare wrongly.
  let results = (outs PdOp_NumberTensor:$out, PdOp_Tensor:$indices,
    PdOp_Tensor:$inverse, PdOp_Tensor:$counts);
}

def PdOp_UniqueConsecutiveOp : PdOp_Op<"unique_consecutive",
    [Primitive, PdOp_Misdeclared]> {
  let summary = "One element or slice of each run of equal ones";
  let description = [{
    Like `unique`, without sorting.

    ```mlir
    %0:3 = pd_op.unique_consecutive %x {dtype = i64}
        : (tensor<9xi64>) -> (tensor<?xi64>, tensor<0xi64>, tensor<0xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Bool<"false">:$return_inverse,
    PdOp_Bool<"false">:$return_counts, PdOp_IntList<"">:$axis,
    TypeAttrOf<AnyTypeOf<[I32, I64]>>:$dtype);
  let results = (outs PdOp_NumberTensor:$out, PdOp_Tensor:$inverse,
    PdOp_Tensor:$counts);
}

#endif // PDOP_DIALECT_PDOP_OPS_SELECTION_TD
