//===- Array.td - Lists that grow at run time --------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_ARRAY_TD
#define PDOP_DIALECT_PDOP_OPS_ARRAY_TD

include "PdOp/Dialect/PdOp/Base.td"

// Paddle's tensor array is held as one tensor: its items, stacked along a new
// first axis.

def PdOp_CreateArrayOp : Op<PdOp_Dialect, "create_array",
    [Composite, Pure, DeclareOpInterfaceMethods<SymbolicShapeOpInterface>]> {
  let summary = "An empty tensor array";
  let description = [{
    An array is a tensor whose first axis runs over its items, so they must all
    have one shape. The first item to be written decides its extents.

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
    `i` is at most the array's length, and `x` has the shape of its other items.

    ```mlir
    %0 = pd_op.array_write %array, %x, %i
        : (tensor<?x3xf32>, tensor<3xf32>, tensor<1xi64>) -> tensor<?x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$array, PdOp_Tensor:$x, PdOp_IndexTensor:$i);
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

#endif // PDOP_DIALECT_PDOP_OPS_ARRAY_TD
