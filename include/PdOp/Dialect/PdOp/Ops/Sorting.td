//===- Sorting.td - Ops that put elements in order ---------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SORTING_TD
#define PDOP_DIALECT_PDOP_OPS_SORTING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_TopkOp : PdOp_Op<"topk", [Primitive]> {
  let summary = "The `k` greatest or least elements along an axis";
  let description = [{
    `k` may be computed. NaN counts as the greatest value. Equal elements keep their
    order, and the results are sorted whatever `sorted` says.

    ```mlir
    %values, %indices = pd_op.topk %x, %k
        : (tensor<?x80xf32>, tensor<1xi32>) -> (tensor<?x?xf32>, tensor<?x?xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IndexTensor:$k,
    PdOp_Int<"-1">:$axis, PdOp_Bool<"true">:$largest, PdOp_Bool<"true">:$sorted);
  let results = (outs PdOp_NumberTensor:$out, PdOp_IndexTensor:$indices);
}

def PdOp_ArgsortOp : PdOp_Op<"argsort", [Composite]> {
  let summary = "Sorted elements, and where each came from";
  let description = [{
    NaN counts as the greatest value. The sort is stable whatever `stable` says.

    ```mlir
    %values, %indices = pd_op.argsort %x {descending = true}
        : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Int<"-1">:$axis,
    PdOp_Bool<"false">:$descending, PdOp_Bool<"false">:$stable);
  let results = (outs PdOp_NumberTensor:$out, PdOp_IndexTensor:$indices);
}

def PdOp_KthvalueOp : PdOp_Op<"kthvalue", [Composite]> {
  let summary = "The `k`th least element along an axis";
  let description = [{
    `k` counts from 1, in the order of `argsort`.

    ```mlir
    %value, %index = pd_op.kthvalue %x {k = 2}
        : (tensor<?x4xf32>) -> (tensor<?xf32>, tensor<?xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Int<"1">:$k, PdOp_Int<"-1">:$axis,
    PdOp_Bool<"false">:$keepdim);
  let results = (outs PdOp_NumberTensor:$out, PdOp_IndexTensor:$indices);
}

def PdOp_SearchsortedOp : PdOp_Op<"searchsorted", [Primitive]> {
  let summary = "Where values belong in sorted rows";
  let description = [{
    `sorted_sequence` is one row, or a row for each row of `values`. A value goes
    before its equals, or after them if `right`. As in Paddle, NaN and both
    infinities go to the end.

    ```mlir
    %0 = pd_op.searchsorted %edges, %x : (tensor<9xf32>, tensor<?x4xf32>) -> tensor<?x4xi64>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$sorted_sequence, PdOp_NumberTensor:$values,
    PdOp_Bool<"false">:$out_int32, PdOp_Bool<"false">:$right);
  let results = (outs PdOp_IndexTensor:$out);
}

class PdOp_MedianLikeOp<string mnemonic, string summaryText, string ifNaN>
    : PdOp_Op<mnemonic, [Composite, PdOp_Misdeclared]> {
  let summary = summaryText;
  let description = [{
    It is taken along all of `axis`, or along every axis if that is empty. Of two middle
    elements, the mode `min` takes the lower and gives its index. The mode `avg` takes
    their mean, and gives both indices along a new last axis.
  }] # ifNaN # [{

    ```mlir
    %out, %indices = pd_op.}] # mnemonic # [{ %x {axis = [1], keepdim = false}
        : (tensor<?x6xf32>) -> (tensor<?xf32>, tensor<?x2xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IntList<"">:$axis,
    PdOp_Bool<"true">:$keepdim,
    DefaultValuedStrAttr<PdOp_OneOfAttr<["avg", "min"]>, "avg">:$mode);
  let results = (outs PdOp_NumberTensor:$out, PdOp_NumberTensor:$indices);
}

def PdOp_MedianOp : PdOp_MedianLikeOp<"median", "The middle element",
    "  The first NaN counts as the median, if there is one.">;
def PdOp_NanmedianOp : PdOp_MedianLikeOp<"nanmedian",
    "The middle one of the elements that are not NaN",
    "  If there is none, the index is -1.">;

#endif // PDOP_DIALECT_PDOP_OPS_SORTING_TD
