//===- Structure.td - Ops that the compiler adds -----------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_STRUCTURE_TD
#define PDOP_DIALECT_PDOP_OPS_STRUCTURE_TD

include "PdOp/Dialect/PdOp/Base.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def PdOp_FusedOp : Op<PdOp_Dialect, "fused", [
    SingleBlock, NoRegionArguments, RecursiveMemoryEffects,
    RecursivelySpeculatable, DeclareOpInterfaceMethods<SymbolicShapeOpInterface>]> {
  let summary = "A convolution or matrix product with its elementwise epilogue";
  let description = [{
    The region holds a linear op, then elementwise ops that each use the one
    before and keep its shape. They may use values from outside. A backend
    can compute all of it in one pass over the result.

    ```mlir
    %0 = pd_op.fused -> tensor<?x4xf32> {
      %1 = pd_op.matmul %x, %w : (tensor<?x8xf32>, tensor<8x4xf32>) -> tensor<?x4xf32>
      %2 = pd_op.relu %1 : (tensor<?x4xf32>) -> tensor<?x4xf32>
      pd_op.yield %2 : tensor<?x4xf32>
    }
    ```
  }];
  let results = (outs PdOp_Tensor:$out);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "`->` type($out) attr-dict-with-keyword $region";
  let extraClassDeclaration = [{
    /// Replaces this op with the ops that it holds.
    void inlineBody();
  }];
}

def PdOp_YieldOp : Op<PdOp_Dialect, "yield",
    [Pure, ReturnLike, Terminator, PdOp_Internal,
     ParentOneOf<["FusedOp", "IfOp", "WhileOp"]>]> {
  let summary = "Gives a region's results";
  let description = [{ See `pd_op.fused`, `pd_op.if` and `pd_op.while`. }];
  let arguments = (ins Variadic<PdOp_Tensor>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def PdOp_StretchOp : PdOp_Op<"stretch", [Primitive, PdOp_Internal]> {
  let summary = "Broadcasts the dynamic extents that turn out to be 1";
  let description = [{
    Makes a run-time broadcast explicit, so that its user sees equal shapes. There
    is a size for each dimension, which the extent must equal unless it is 1. The
    result aliases `x` when they all agree.

    ```mlir
    %0 = pd_op.stretch %x to [%n] : (tensor<?xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, Variadic<Index>:$sizes);
  let results = (outs PdOp_Tensor:$out);
  let assemblyFormat = [{
    $x `to` ` ` `[` $sizes `]` attr-dict `:` `(` type($x) `)` `->` type($out)
  }];
}

def PdOp_BindShapeOp : Op<PdOp_Dialect, "bind_shape", [PdOp_Internal]> {
  let summary = "Ties a tensor to the arithmetic that gives its shape";
  let description = [{
    There is a size for each dynamic extent. The op computes and checks nothing:
    `--pd-reify-shapes` adds it, and `--pd-fold-shapes` removes it.

    ```mlir
    pd_op.bind_shape %x, [%n] : tensor<?x4xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, Variadic<Index>:$sizes);
  let assemblyFormat = "$x `,` `[` $sizes `]` attr-dict `:` type($x)";
  let hasVerifier = 1;
}

#endif // PDOP_DIALECT_PDOP_OPS_STRUCTURE_TD
