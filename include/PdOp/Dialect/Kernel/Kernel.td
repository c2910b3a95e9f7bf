//===- Kernel.td - The code generator's dialect ------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_KERNEL_KERNEL_TD
#define PDOP_DIALECT_KERNEL_KERNEL_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kernel_Dialect : Dialect {
  let name = "kernel";
  let cppNamespace = "::mlir::pdop::kernel";
  let summary = "Kernels, their schedules and their groups";
  let description = [{
    An internal dialect, which holds what the stages of the code generator rely on.
    It also owns four attributes of other dialects' ops.

    | Attribute | On | Meaning |
    |---|---|---|
    | `kernel.label` | A named `linalg` op | What profiles call the op |
    | `kernel.inexact` | A `linalg` op | Its `kernel.contract` will be `inexact` |
    | `kernel.padded` | An `arith.select` of an index | Any index in range may replace its false value |
    | `kernel.rare` | An `scf.for` | It seldom runs, so schedules and costs disregard it |
  }];
  let dependentDialects = ["::mlir::tensor::TensorDialect"];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral kLabelAttrName = "kernel.label";
    static constexpr ::llvm::StringLiteral kInexactAttrName = "kernel.inexact";
    static constexpr ::llvm::StringLiteral kPaddedAttrName = "kernel.padded";
    static constexpr ::llvm::StringLiteral kRareAttrName = "kernel.rare";
  }];
}

def Kernel_TileAttr : AttrDef<Kernel_Dialect, "Tile"> {
  let mnemonic = "tile";
  let summary = "A kernel's schedule";
  let description = [{
    A *tile* is the elements that the innermost loop computes together, in registers.
    A *task* is the block of tiles that a thread takes at a time.

    | Parameter | Meaning |
    |---|---|
    | `lanes`, `vectors` | A row of the tile is `vectors` vectors of `lanes` elements, along the last dimension. |
    | `rows`, `row_dims` | The number of rows, and the dimensions that they run through. The default is the second last. |
    | `across` | Vectors run along the innermost reduction instead, and several of them serve one element. |
    | `scattered` | Each row finds its own place, so a tile may go on from one index of an outer dimension to the next. |
    | `row_tiles`, `column_tiles` | The most tiles of a task in each direction |
    | `prefetch` | A task fetches the next task's weights into the cache. |
    | `staged` | A task goes down its rows into a buffer, and then copies that out. |
    | `by_lane` | Several steps of a sum load what a row shares as one vector, and each multiplies by a lane of it. |

    ```mlir
    #kernel.tile<lanes = 8, vectors = 2, rows = 6, row_dims = [0], row_tiles = 4>
    ```
  }];
  let parameters = (ins
    DefaultValuedParameter<"int64_t", "1">:$lanes,
    DefaultValuedParameter<"int64_t", "1">:$vectors,
    DefaultValuedParameter<"int64_t", "1">:$rows,
    OptionalParameter<"::mlir::DenseI64ArrayAttr">:$row_dims,
    DefaultValuedParameter<"bool", "false">:$across,
    DefaultValuedParameter<"bool", "false">:$scattered,
    DefaultValuedParameter<"int64_t", "1">:$row_tiles,
    DefaultValuedParameter<"int64_t", "1">:$column_tiles,
    DefaultValuedParameter<"bool", "false">:$prefetch,
    DefaultValuedParameter<"bool", "false">:$staged,
    DefaultValuedParameter<"bool", "false">:$by_lane);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

class Kernel_Op<string mnemonic, list<Trait> traits>
    : Op<Kernel_Dialect, mnemonic, traits>;

def Kernel_PartsAttr : ConfinedAttr<I64Attr,
    [AttrConstraint<CPred<[{
       ::llvm::is_contained({2, 4}, ::llvm::cast<::mlir::IntegerAttr>($_self).getInt())
     }]>, "that is 2 or 4">]>;

def Kernel_ComputeOp : Kernel_Op<"compute", [
    DestinationStyleOpInterface, RecursiveMemoryEffects, SingleBlock,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "A kernel: computes each element of its outputs from its indices";
  let description = [{
    The body gets an element's indices, and yields its value for each output. It may
    read any tensor or buffer, and reduce with `kernel.contract` and with `scf.for` in
    steps of 1. It writes nothing. Elements may therefore be computed in any order, on
    any thread, and more than once. `label` names the kernel in profiles.

    ```mlir
    %y = kernel.compute "negative" outs(%empty : tensor<?xf32>) {
    ^bb0(%i: index):
      %element = tensor.extract %x[%i] : tensor<?xf32>
      %negated = arith.negf %element : f32
      kernel.yield %negated : f32
    } -> tensor<?xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyTypeOf<[AnyRankedTensor, AnyMemRef]>>:$outputs,
    StrAttr:$label, OptionalAttr<Kernel_TileAttr>:$tile);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $label `outs` `(` $outputs `:` type($outputs) `)` (`tile` $tile^)? $region attr-dict
    (`->` type($results)^)?
  }];
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getOutputsMutable(); }
    ::llvm::ArrayRef<int64_t> getShape() {
      return ::llvm::cast<::mlir::ShapedType>(getOutputs().front().getType()).getShape();
    }
  }];
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizeMethod = 1;
}

def Kernel_ContractOp : Kernel_Op<"contract", [
    RecursiveMemoryEffects, SingleBlock, AllTypesMatch<["start", "sum"]>]> {
  let summary = "A sum of products, inside a kernel";
  let description = [{
    For each index from `begin` up to `end`, the body yields two factors, and their
    product is added to `start`. A product is not rounded before it is added, and the
    terms may be added in any order. A convolution passes its sum through an `scf.for`
    for each further axis of its window.

    An `inexact` sum rounds whatever the input is, so Paddle's result does not pin it
    down. The arithmetic that follows it may then be rearranged too.

    With `parts`, each factor is an `i32` that holds so many integers, and it and
    `signed_lhs` mean what they do for `kernel.dot`.

    ```mlir
    %y = kernel.compute "matmul" outs(%empty : tensor<?x16xf32>) {
    ^bb0(%i: index, %j: index):
      %sum = kernel.contract inexact %k = %c0 to %c64 from %bias : f32 {
        %input = tensor.extract %x[%i, %k] : tensor<?x64xf32>
        %weight = tensor.extract %w[%k, %j] : tensor<64x16xf32>
        kernel.yield %input, %weight : f32, f32
      }
      kernel.yield %sum : f32
    } -> tensor<?x16xf32>
    ```
  }];
  let arguments = (ins Index:$begin, Index:$end,
    AnyTypeOf<[AnyFloat, AnySignlessInteger]>:$start, UnitAttr:$inexact,
    OptionalAttr<Kernel_PartsAttr>:$parts, UnitAttr:$signed_lhs);
  let results = (outs AnyTypeOf<[AnyFloat, AnySignlessInteger]>:$sum);
  let regions = (region SizedRegion<1>:$region);
  let extraClassDeclaration = [{
    ::mlir::OperandRange getFactors() { return getBody()->back().getOperands(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Kernel_DotOp : Kernel_Op<"dot", [Pure, Elementwise, SameOperandsAndResultType]> {
  let summary = "Adds the products of the narrow integers that two words hold";
  let description = [{
    With two `parts`, each word holds two signed 16-bit integers. With four, `rhs` holds
    four signed bytes. Those of `lhs` are unsigned as x86-64 wants them, or with
    `signed_lhs` signed as Arm does. This is one step of a `kernel.contract` with
    `parts`, and becomes one or two instructions.

    ```mlir
    %next = kernel.dot %inputs, %weights, %sum {parts = 2} : vector<8xi32>
    ```
  }];
  defvar Words = AnyTypeOf<[I32, VectorOfRankAndType<[1], [I32]>]>;
  let arguments = (ins Words:$lhs, Words:$rhs, Words:$sum, Kernel_PartsAttr:$parts,
    UnitAttr:$signed_lhs);
  let results = (outs Words:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def Kernel_YieldOp : Kernel_Op<"yield",
    [Pure, Terminator, ParentOneOf<["ComputeOp", "ContractOp"]>]> {
  let summary = "Gives a kernel's elements, or a contraction's factors";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict $values `:` type($values)";
}

def Kernel_GroupOp : Kernel_Op<"group", [SingleBlock, NoTerminator]> {
  let summary = "Runs kernels band by band";
  let description = [{
    Runs its body, on any threads, for bands that together cover all rows of all
    images. A band is some rows of one image, or some whole images. The body's
    arguments are the first image, the number of images, the first row and the row
    past the last. `rowsToStart` is what a start amid an image costs, in rows.

    Bands run at the same time, and where two meet, both compute the rows that both
    need. The verifier therefore demands three things.

    1. Only kernels access buffers.
    2. No kernel reads a buffer that it or a later one writes.
    3. No two kernels write the same element of a buffer.

    Each element then has one value. A band stores it before it reads it, and any other
    band can only store it again.
  }];
  let arguments = (ins Index:$images, Index:$rows, Index:$rowsPerBand, Index:$rowsToStart);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    $images `x` $rows `by` $rowsPerBand `start` $rowsToStart $region attr-dict
  }];
  let hasRegionVerifier = 1;
}

#endif // PDOP_DIALECT_KERNEL_KERNEL_TD
