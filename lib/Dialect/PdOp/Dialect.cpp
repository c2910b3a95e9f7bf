//===- Dialect.cpp - The pd_op dialect ------------------------------------===//

#include "PdOp/Dialect/PdOp/Dialect.h"

#include "PdOp/Dialect/PdOp/Ops/Creation.h"
#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop;

#include "PdOp/Dialect/PdOp/Dialect.cpp.inc"
#include "PdOp/Dialect/PdOp/Enums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "PdOp/Dialect/PdOp/Attributes.cpp.inc"

namespace {

struct PdOpInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

/// Bytecode without a version is read as version 1.
struct PdOpBytecodeInterface : BytecodeDialectInterface {
  explicit PdOpBytecodeInterface(Dialect *dialect)
      : BytecodeDialectInterface(dialect) {}

  static constexpr uint64_t kVersion = 1;

  void writeVersion(DialectBytecodeWriter &writer) const final {
    writer.writeVarInt(kVersion);
  }

  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const final {
    uint64_t version = 0;
    if (failed(reader.readVarInt(version)))
      return nullptr;
    if (version > kVersion) {
      reader.emitError() << "the file has version " << version
                         << " of the pd_op dialect, and this PdOp reads up to "
                         << "version " << kVersion;
      return nullptr;
    }
    return std::make_unique<DialectVersion>();
  }
};

} // namespace

void PdOpDialect::initialize() {
#define PDOP_FAMILY(NAME) detail::register##NAME##Ops(*this);
#include "PdOp/Dialect/PdOp/Families.def"
  addAttributes<
#define GET_ATTRDEF_LIST
#include "PdOp/Dialect/PdOp/Attributes.cpp.inc"
      >();
  addInterfaces<PdOpBytecodeInterface, PdOpInlinerInterface>();
}

Operation *PdOpDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location loc) {
  auto elements = dyn_cast<ElementsAttr>(value);
  if (!elements || elements.getType() != type)
    return nullptr;
  return builder.create<ConstantOp>(loc, elements);
}

LogicalResult PdOpDialect::verifyRegionArgAttribute(Operation *op,
                                                    unsigned regionIndex,
                                                    unsigned argIndex,
                                                    NamedAttribute attribute) {
  if (attribute.getName() == kNameAttrName &&
      isa<StringAttr>(attribute.getValue()))
    return success();
  if (attribute.getName() != kDimsAttrName)
    return op->emitError("argument ")
           << argIndex << " has an unknown or "
           << "malformed attribute " << attribute.getName();

  auto type = dyn_cast<RankedTensorType>(
      cast<FunctionOpInterface>(op).getArgumentTypes()[argIndex]);
  auto dims = dyn_cast<ArrayAttr>(attribute.getValue());
  if (!type || !dims || static_cast<int64_t>(dims.size()) != type.getRank() ||
      !llvm::all_of(dims, llvm::IsaPred<DimAttr>))
    return op->emitError("argument ")
           << argIndex << " needs a #pd_op.dim for each of its dimensions";
  return success();
}

LogicalResult DimAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                              StringAttr name, std::optional<int64_t> min,
                              std::optional<int64_t> max,
                              std::optional<int64_t> multipleOf) {
  auto isWithin = [](std::optional<int64_t> value, int64_t least) {
    return !value || (*value >= least && llvm::isInt<32>(*value));
  };
  if (!isWithin(min, 0) || !isWithin(max, min.value_or(0)))
    return emitError() << "a dimension needs 0 <= min <= max < 2^31";
  if (!isWithin(multipleOf, 1))
    return emitError() << "a dimension needs 0 < multiple_of < 2^31";
  return success();
}

LogicalResult ShapeAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                AffineMap map, ArrayAttr symbols) {
  if (map.getNumDims() != 0 || map.getNumSymbols() != symbols.size() ||
      !llvm::all_of(symbols, llvm::IsaPred<StringAttr>))
    return emitError()
           << "a shape needs a map of symbols alone, and their names";
  return success();
}

StringRef pdop::getLayerName(Location loc) {
  auto named = loc->findInstanceOf<NameLoc>();
  return named ? named.getName().getValue() : "";
}

std::string pdop::describeInLayer(StringRef what, Location loc) {
  StringRef layer = getLayerName(loc);
  return layer.empty() ? what.str() : (what + " in layer " + layer).str();
}
