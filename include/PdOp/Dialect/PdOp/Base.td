//===- Base.td - What op definitions share -----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_BASE_TD
#define PDOP_DIALECT_PDOP_BASE_TD

include "PdOp/Dialect/PdOp/Dialect.td"
include "PdOp/Dialect/PdOp/Interfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

def PdOp_Float : AnyTypeOf<[F16, BF16, F32, F64], "float">;
def PdOp_Number : AnyTypeOf<[PdOp_Float, I8, UI8, I16, I32, I64], "number">;
def PdOp_Element : AnyTypeOf<[PdOp_Number, I1], "number or boolean">;

def PdOp_Tensor : RankedTensorOf<[PdOp_Element]>;
def PdOp_NumberTensor : RankedTensorOf<[PdOp_Number]>;
def PdOp_FloatTensor : RankedTensorOf<[PdOp_Float]>;
def PdOp_BoolTensor : RankedTensorOf<[I1]>;
def PdOp_IndexTensor : RankedTensorOf<[I32, I64]>;
def PdOp_StaticTensor : StaticShapeTensorOf<[PdOp_Element]>;

//===----------------------------------------------------------------------===//
// Attributes. They are stored as Paddle spells them, and read as C++ values.
//===----------------------------------------------------------------------===//

def PdOp_IntAttr : TypedSignlessIntegerAttrBase<I64, "int64_t", "integer"> {
  let convertFromStorage = "$_self.getInt()";
}

def PdOp_FloatAttr : FloatAttrBase<F64, "64-bit float"> {
  let returnType = "double";
  let convertFromStorage = "$_self.getValueAsDouble()";
}

def PdOp_IntListAttr : TypedArrayAttrBase<I64Attr, "list of integers"> {
  let returnType = "::llvm::SmallVector<int64_t>";
  let convertFromStorage = "::mlir::pdop::detail::getIntegers($_self)";
  let constBuilderCall = "$_builder.getI64ArrayAttr($0)";
}

def PdOp_DTypeAttr : TypeAttrOf<PdOp_Element>;

class PdOp_OneOfAttr<list<string> values> : StringBasedAttr<
    Or<!foreach(value, values,
      CPred<"::llvm::isa<::mlir::StringAttr>($_self) && "
            "::llvm::cast<::mlir::StringAttr>($_self) == \"" # value # "\"">)>,
    !interleave(values, " or ")>;

class PdOp_EnumAttr<PdOp_Enum enum>
    : PdOp_OneOfAttr<!foreach(case, enum.enumerants, case.str)> {
  let returnType = enum.cppNamespace # "::" # enum.className;
  let convertFromStorage =
      "*::mlir::pdop::" # enum.stringToSymbolFnName # "($_self.getValue())";
  let constBuilderCall = "$_builder.getStringAttr(stringifyEnum($0))";
}

class PdOp_Bool<string default> : DefaultValuedAttr<BoolAttr, default>;
class PdOp_Int<string default> : DefaultValuedAttr<PdOp_IntAttr, default>;
class PdOp_Real<string default> : DefaultValuedAttr<PdOp_FloatAttr, default>;
class PdOp_IntList<string default> : DefaultValuedAttr<PdOp_IntListAttr,
    "(::llvm::SmallVector<int64_t>{" # default # "})">;

def PdOp_DataFormatAttr : DefaultValuedAttr<PdOp_EnumAttr<PdOp_Layout>,
    "::mlir::pdop::Layout::NCHW">;
def PdOp_PaddingAlgorithmAttr : DefaultValuedAttr<
    PdOp_EnumAttr<PdOp_PaddingAlgorithm>,
    "::mlir::pdop::PaddingAlgorithm::Explicit">;

//===----------------------------------------------------------------------===//
// Traits
//===----------------------------------------------------------------------===//

class PdOp_Trait<string name, code declaration = "", code definition = "">
    : NativeOpTrait<name, [], declaration, definition> {
  let cppNamespace = PdOp_Dialect.cppNamespace;
}

// Every op of Paddle's is one or the other.
def Primitive : PdOp_Trait<"Primitive">;
def Composite : DeclareOpInterfaceMethods<DecompositionOpInterface>;

def PdOp_Elementwise : PdOp_Trait<"Elementwise">;
def PdOp_DecomposedEarly : PdOp_Trait<"DecomposedEarly">;
def PdOp_Misdeclared : PdOp_Trait<"Misdeclared">;
def PdOp_Internal : PdOp_Trait<"Internal">;

class PdOp_LayoutRule<list<string> methods = []>
    : DeclareOpInterfaceMethods<LayoutOpInterface, methods>;

// For an op whose `data_format` attribute says which layout it assumes.
class PdOp_DataFormat<list<string> methods = []> : TraitList<[
  PdOp_LayoutRule<methods # ["getCurrentLayout", "changeLayout"]>]>;

// Under `AttrSizedOperandSegments`, ODS lets the group of a required operand
// have any size.
class PdOp_RequiredOperands<dag arguments> {
  defvar operands = !filter(argument,
      !foreach(i, !range(!size(arguments)), !getdagarg<Constraint>(arguments, i)),
      !isa<TypeConstraint>(argument));
  defvar required = !filter(i, !range(operands),
      !not(!or(!isa<Optional>(operands[i]), !isa<Variadic>(operands[i]))));
  Trait trait = PredOpTrait<"each required operand is one value",
      And<!foreach(i, required, CPred<"getODSOperands(" # i # ").size() == 1">)>>;
}

def PdOp_ShapeRule : PdOp_Trait<"ShapeRule", [{
    static ::llvm::LogicalResult inferShapes(Adaptor op, ShapeContext &context);

    /// The shape rule's verifier has already compared the types.
    static ::llvm::LogicalResult refineReturnTypes(::mlir::MLIRContext *,
        std::optional<::mlir::Location>, ::mlir::ValueRange,
        ::mlir::DictionaryAttr, ::mlir::OpaqueProperties, ::mlir::RegionRange,
        ::llvm::SmallVectorImpl<::mlir::Type> &) {
      return ::mlir::success();
    }
  }], [{
    ::llvm::LogicalResult $cppClass::inferSymbolicShapes(ShapeContext &context) {
      return inferShapes(Adaptor((*this)->getOperands(), *this), context);
    }

    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *,
        std::optional<::mlir::Location> loc, ::mlir::ValueRange operands,
        ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties properties,
        ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      Adaptor op(operands, attributes, properties, regions);
      return ::mlir::pdop::detail::inferTypes(getOperationName(), loc,
          [&](ShapeContext &context) { return inferShapes(op, context); }, types);
    }

    ::llvm::LogicalResult $cppClass::reifyResultShapes(::mlir::OpBuilder &builder,
        ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return ::mlir::pdop::detail::reifyShapes(*this, builder, shapes);
    }
  }]>;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

// An op with a shape rule, which its family's source file defines as
// `inferShapes`.
class PdOp_Op<string mnemonic, list<Trait> ownTraits, Trait effects = Pure>
    : Op<PdOp_Dialect, mnemonic> {
  defvar hasSegments =
      !not(!empty(!filter(trait, ownTraits, !eq(trait, AttrSizedOperandSegments))));
  let traits = !if(hasSegments, [PdOp_RequiredOperands<arguments>.trait], []<Trait>)
      # ownTraits # [
        effects, PdOp_ShapeRule,
        DeclareOpInterfaceMethods<SymbolicShapeOpInterface>,
        DeclareOpInterfaceMethods<InferTypeOpInterface>,
        DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>];
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

// An elementwise op whose result is like its first operand.
class PdOp_MapOp<string mnemonic, Type type, list<Trait> traits>
    : PdOp_Op<mnemonic, traits # [PdOp_Elementwise, PdOp_LayoutRule<>]> {
  let arguments = (ins type:$x);
  let results = (outs type:$out);
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return context.addResultLike(op.getX());
    }
  }];
}

// The layout methods of an op with a `data_format` attribute.
defvar PdOp_DataFormatMethods = [{
  std::optional<Layout> $cppClass::getCurrentLayout() { return getDataFormat(); }
  void $cppClass::changeLayout(::mlir::OpBuilder &, Layout target) {
    setDataFormat(target);
  }
}];

#endif // PDOP_DIALECT_PDOP_BASE_TD
