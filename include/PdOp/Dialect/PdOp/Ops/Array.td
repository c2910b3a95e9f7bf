//===- Array.td - Lists that grow at run time --------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ARRAY_TD
#define PDOP_DIALECT_PDOP_OPS_ARRAY_TD

include "PdOp/Dialect/PdOp/Base.td"

// Paddle's tensor array is held as one tensor: its items, stacked along a new
// first axis. Items that may differ in shape are padded to the largest, and the
// importer keeps their own extents in a second array.

def PdOp_CreateArrayOp : Op<PdOp_Dialect, "create_array",
    [Composite, Pure, DeclareOpInterfaceMethods<SymbolicShapeOpInterface>]> {
  let summary = "An empty tensor array";
  let description = [{
    An array is a tensor whose first axis runs over its items. The first item to be
    written decides its other extents.

    ```mlir
    %0 = pd_op.create_array {dtype = f32} : tensor<0x3xf32>
    ```
  }];
  let arguments = (ins OptionalAttr<PdOp_DTypeAttr>:$dtype);
  let results = (outs PdOp_Tensor:$out);
  let assemblyFormat = "attr-dict `:` type($out)";
}

def PdOp_ArrayLengthOp : PdOp_Op<"array_length", [Composite]> {
  let summary = "The number of items in a tensor array";
  let description = [{
    ```mlir
    %0 = pd_op.array_length %array : (tensor<?x3xf32>) -> tensor<1xi64>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array);
  let results = (outs RankedTensorOf<[I64]>:$out);
}

def PdOp_ArrayWriteOp : PdOp_Op<"array_write", [Primitive]> {
  let summary = "A tensor array with one item replaced or appended";
  let description = [{
    `i` is at most the array's length, and `x` has the shape of its other items. With
    `pads` it need not: all items take the largest extents, and what that adds is undefined.

    ```mlir
    %0 = pd_op.array_write %array, %x, %i
        : (tensor<?x3xf32>, tensor<3xf32>, tensor<1xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array, PdOp_Tensor:$x, PdOp_IndexTensor:$i,
                       PdOp_Bool<"false">:$pads);
  let results = (outs PdOp_Tensor:$out);
}

class PdOp_ArrayItemOp<string mnemonic> : PdOp_Op<mnemonic, [Composite]> {
  let arguments = (ins PdOp_Tensor:$array, PdOp_IndexTensor:$i);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_ArrayReadOp : PdOp_ArrayItemOp<"array_read"> {
  let summary = "An item of a tensor array";
  let description = [{
    ```mlir
    %0 = pd_op.array_read %array, %i : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<3xf32>
    ```
  }];
}

def PdOp_SliceArrayDenseOp : PdOp_ArrayItemOp<"slice_array_dense"> {
  let summary = "An item of a tensor array, which may be counted from the end";
  let description = [{
    ```mlir
    %0 = pd_op.slice_array_dense %array, %i
        : (tensor<?x3xf32>, tensor<1xi64>) -> tensor<3xf32>
    ```
  }];
}

def PdOp_ArrayPopOp : PdOp_Op<"array_pop", [Composite, PdOp_Misdeclared]> {
  let summary = "A tensor array without one item, and that item";
  let description = [{
    `index` may count from the end.

    ```mlir
    %rest, %item = pd_op.array_pop %array {index = -1}
        : (tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<3xf32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array, PdOp_Int<"-1">:$index);
  let results = (outs PdOp_Tensor:$array_out, PdOp_Tensor:$out);
}

def PdOp_SliceArrayOp : PdOp_Op<"slice_array", [Composite, PdOp_Misdeclared]> {
  let summary = "Some consecutive items of a tensor array";
  let description = [{
    The bounds work as in Python.

    ```mlir
    %0 = pd_op.slice_array %array, %start, %end
        : (tensor<?x3xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array, PdOp_IndexTensor:$starts,
                       PdOp_IndexTensor:$ends);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_ArrayToTensorOp : PdOp_Op<"array_to_tensor", [Composite]> {
  let summary = "Stacks or concatenates the items of a tensor array";
  let description = [{
    `out_index` holds each item's extent along `axis`, and cannot be used with
    `use_stack`.

    ```mlir
    %0:2 = pd_op.array_to_tensor %array {axis = 1, use_stack = true}
        : (tensor<?x3xf32>) -> (tensor<3x?xf32>, tensor<?xi32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array, PdOp_Int<"0">:$axis,
                       PdOp_Bool<"false">:$use_stack);
  let results = (outs PdOp_Tensor:$out, RankedTensorOf<[I32]>:$out_index);
}

def PdOp_ArrayConcatOp : PdOp_Op<"array_concat", [Primitive, PdOp_Internal]> {
  let summary = "Concatenates the items of a padded tensor array";
  let description = [{
    `extents` has a row with each item's own shape. `out_index` is its column for `axis`.

    ```mlir
    %0:2 = pd_op.array_concat %array, %extents {axis = 0}
        : (tensor<?x?x4xf32>, tensor<?x2xi64>) -> (tensor<?x4xf32>, tensor<?xi32>)
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array, PdOp_IndexTensor:$extents, PdOp_Int<"0">:$axis);
  let results = (outs PdOp_Tensor:$out, RankedTensorOf<[I32]>:$out_index);
}

def PdOp_ArrayTrimOp : PdOp_Op<"array_trim", [Composite, PdOp_Internal]> {
  let summary = "An item of a padded tensor array, without its padding";
  let description = [{
    `extents` is the item's own shape. An axis that `is_padded` gives 0 for is left whole.

    ```mlir
    %0 = pd_op.array_trim %item, %extents {is_padded = [1, 0]}
        : (tensor<?x4xf32>, tensor<2xi64>) -> tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$item, PdOp_IndexTensor:$extents,
                       PdOp_IntListAttr:$is_padded);
  let results = (outs PdOp_Tensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_ARRAY_TD
