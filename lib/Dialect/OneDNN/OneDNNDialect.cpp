//===- OneDNNDialect.cpp - The oneDNN dialect and its attributes ----------===//

#include "PdOp/Dialect/OneDNN/OneDNN.h"

#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdop::onednn;

#include "PdOp/Dialect/OneDNN/OneDNNDialect.cpp.inc"
#include "PdOp/Dialect/OneDNN/OneDNNEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "PdOp/Dialect/OneDNN/OneDNNAttributes.cpp.inc"

void OneDNNDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "PdOp/Dialect/OneDNN/OneDNNAttributes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "PdOp/Dialect/OneDNN/OneDNNOps.cpp.inc"
      >();
  declarePromisedInterfaces<bufferization::BufferizableOpInterface,
                            ConvolutionOp, DeconvolutionOp, MatmulOp,
                            PoolingOp>();
}

Attribute EltwiseAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  FailureOr<EltwiseAlgorithm> algorithm =
      FieldParser<EltwiseAlgorithm>::parse(parser);
  if (failed(algorithm))
    return {};
  APFloat alpha(0.0F), beta(0.0F);
  if (succeeded(parser.parseOptionalComma()) &&
      (parser.parseFloat(APFloat::IEEEsingle(), alpha) || parser.parseComma() ||
       parser.parseFloat(APFloat::IEEEsingle(), beta)))
    return {};
  if (parser.parseGreater())
    return {};
  return get(parser.getContext(), *algorithm, alpha.convertToFloat(),
             beta.convertToFloat());
}

void EltwiseAttr::print(AsmPrinter &printer) const {
  printer << '<' << stringifyEnum(getAlgorithm());
  if (!getAlpha().isPosZero() || !getBeta().isPosZero())
    printer << ", " << getAlpha() << ", " << getBeta();
  printer << '>';
}
