//===- Dialect.td - The pd_op dialect ----------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_DIALECT_TD
#define PDOP_DIALECT_PDOP_DIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def PdOp_Dialect : Dialect {
  let name = "pd_op";
  let cppNamespace = "::mlir::pdop";
  let summary = "PaddlePaddle's operators";
  let description = [{
    Ops have Paddle's names, operand order and attribute names, and work on
    builtin ranked tensors. As in Paddle, many arguments that are usually
    constant, such as a target shape, are operands.

    A result's type may be more or less static than its op's shape rule gives,
    as long as the two are compatible.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect",
    "::mlir::tensor::TensorDialect"
  ];
  let hasConstantMaterializer = 1;
  let hasRegionArgAttrVerify = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    /// The name of a function's argument or result.
    static constexpr ::llvm::StringLiteral kNameAttrName = "pd_op.name";
    /// A `DimAttr` for each dimension of a function's argument.
    static constexpr ::llvm::StringLiteral kDimsAttrName = "pd_op.dims";
    /// A `ShapeAttr` for each result of an op.
    static constexpr ::llvm::StringLiteral kShapesAttrName = "pd_op.shapes";

    /// Each family of ops defines its own, so that none includes the others.
    template <typename... Ops>
    void addFamily() { addOperations<Ops...>(); }
  }];
}

def PdOp_DimAttr : AttrDef<PdOp_Dialect, "Dim"> {
  let mnemonic = "dim";
  let summary = "A name for an input's dimension, and facts about it";
  let description = [{
    Dimensions of one function that have the same name are equal. The compiler
    relies on these facts, and checks them when the function runs.

    ```mlir
    func.func @model(%x: tensor<?x?xf32> {pd_op.dims = [
        #pd_op.dim<name = "N">, #pd_op.dim<name = "W", max = 3200, multiple_of = 32>]})
    ```
  }];
  let parameters = (ins
    OptionalParameter<"::mlir::StringAttr">:$name,
    OptionalParameter<"std::optional<int64_t>">:$min,
    OptionalParameter<"std::optional<int64_t>">:$max,
    OptionalParameter<"std::optional<int64_t>">:$multiple_of);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def PdOp_ShapeAttr : AttrDef<PdOp_Dialect, "Shape"> {
  let mnemonic = "shape";
  let summary = "A symbolic shape";
  let description = [{
    An affine map with a result for each dimension, and a name for each of its
    symbols. A minimum, a maximum or a broadcast is a symbol named by its formula.

    ```mlir
    #pd_op.shape<()[s0, s1] -> (s0, (s1 + 3) floordiv 8, 18385), ["N", "W"]>
    ```
  }];
  let parameters = (ins "::mlir::AffineMap":$map, "::mlir::ArrayAttr":$symbols);
  let assemblyFormat = "`<` $map `,` $symbols `>`";
  let genVerifyDecl = 1;
}

class PdOp_Enum<string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = PdOp_Dialect.cppNamespace;
  let genSpecializedAttr = 0;
}

def PdOp_Layout : PdOp_Enum<"Layout", "where the channels are",
    [I32EnumAttrCase<"NCHW", 0>, I32EnumAttrCase<"NHWC", 1>]>;

def PdOp_PaddingAlgorithm : PdOp_Enum<"PaddingAlgorithm", "how padding is found",
    [I32EnumAttrCase<"Explicit", 0, "EXPLICIT">,
     I32EnumAttrCase<"Same", 1, "SAME">, I32EnumAttrCase<"Valid", 2, "VALID">]>;

def PdOp_PoolingType : PdOp_Enum<"PoolingType", "how a window is reduced",
    [I32EnumAttrCase<"Max", 0, "max">, I32EnumAttrCase<"Avg", 1, "avg">]>;

#endif // PDOP_DIALECT_PDOP_DIALECT_TD
