//===- ConstantBytes.cpp - The elements of constants, for NumPy -----------===//
//
// A boolean is one byte here, as in NumPy.
//
//===----------------------------------------------------------------------===//

#include "Scripting.h"

#include "PdOp/Dialect/PdOp/Constants.h"
#include "mlir/IR/Matchers.h"

#include <nanobind/ndarray.h>

using namespace mlir;
using namespace mlir::pdop;
using namespace mlir::pdop::python;

/// Returns the elements of a constant tensor, or one that stands for all, or
/// None for a value that is no such tensor.
static nb::object readConstant(nb::handle pyValue) {
  Value value = toValue(pyValue);
  Operation *op = value.getDefiningOp();
  if (!op || !op->hasTrait<OpTrait::ConstantLike>() ||
      !isa<RankedTensorType>(value.getType()))
    return nb::none();

  Attribute constant;
  nb::object bytes;
  runOrThrow(op->getContext(), [&]() -> LogicalResult {
    if (failed(verifyScripted(op)))
      return failure();
    matchPattern(op, m_Constant(&constant));
    auto dense = dyn_cast_if_present<DenseElementsAttr>(constant);
    if (dense && dense.getElementType().isInteger(1)) {
      auto values = dense.getValues<bool>();
      SmallVector<bool> flags(values.begin(), dense.isSplat()
                                                  ? std::next(values.begin())
                                                  : values.end());
      bytes = nb::bytes(flags.data(), flags.size());
    } else if (std::optional<ConstantData> data = ConstantData::get(constant)) {
      bytes = nb::bytes(data->bytes.data(), data->bytes.size());
    } else {
      return op->emitOpError("has elements that are elided or not dense");
    }
    return success();
  });
  return bytes;
}

using ByteArray =
    nb::ndarray<const uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

static nb::object makeElements(nb::handle pyType, const ByteArray &array) {
  auto type = cast<ShapedType>(unwrapPython(pyType, mlirPythonCapsuleToType));
  ArrayRef<uint8_t> bytes(array.data(), array.size());
  Attribute elements;
  if (bytes.empty())
    elements = DenseElementsAttr::get(type, ArrayRef<Attribute>());
  else if (type.getElementType().isInteger(1))
    elements = DenseElementsAttr::get(
        type, SmallVector<bool>(bytes.begin(), bytes.end()));
  else
    elements = makeConstant(type, [&](char *data) { llvm::copy(bytes, data); });
  return fromCapsule("Attribute", mlirPythonAttributeToCapsule(wrap(elements)));
}

void python::defineConstants(nb::module_ &m) {
  m.def("read_constant", readConstant);
  m.def("make_elements", makeElements);
}
