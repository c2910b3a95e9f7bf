//===- KernelSignature.cpp - What makes two kernels the same --------------===//

#include "KernelSignature.h"

#include "PdOp/Dialect/Rt/Rt.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pdop;

class KernelSignature::Writer {
public:
  Writer(const KernelModel &model, SetVector<Value> &captures,
         KernelSignature &signature)
      : model(model), captures(captures), signature(signature) {}

  void write(uintptr_t number) { signature.words.push_back(number); }
  template <typename Uniqued>
  void writeAddress(Uniqued uniqued) {
    write(reinterpret_cast<uintptr_t>(uniqued.getAsOpaquePointer()));
  }
  void writeUse(Value value);
  void writeBlock(Block &block);

private:
  /// Returns whether the value is new.
  bool writeNumber(Value value) {
    auto [entry, isNew] = numbers.try_emplace(value, numbers.size());
    write(entry->second);
    return isNew;
  }
  void writeDefinitions(ValueRange values);

  const KernelModel &model;
  SetVector<Value> &captures;
  KernelSignature &signature;
  DenseMap<Value, unsigned> numbers;
};

void KernelSignature::Writer::writeDefinitions(ValueRange values) {
  write(values.size());
  for (Value value : values) {
    writeNumber(value);
    writeAddress(value.getType());
  }
}

void KernelSignature::Writer::writeUse(Value value) {
  if (!writeNumber(value))
    return;
  Attribute constant;
  matchPattern(value, m_Constant(&constant));
  writeAddress(constant);
  writeAddress(value.getType());
  if (value.getType().isIndex()) {
    signature.expressions.push_back(model.getIndex(value));
  } else if (isa<MemRefType>(value.getType())) {
    const KernelModel::View &view = model.getView(value);
    captures.insert(view.base);
    write(llvm::find(captures, view.base) - captures.begin());
    write(isa_and_present<rt::WeightOp>(value.getDefiningOp()));
    signature.expressions.push_back(view.offset);
    llvm::append_range(signature.expressions, view.sizes);
    llvm::append_range(signature.expressions, view.strides);
  } else if (!constant) {
    captures.insert(value);
  }
}

void KernelSignature::Writer::writeBlock(Block &block) {
  writeDefinitions(block.getArguments());
  for (Operation &op : block) {
    writeAddress(op.getName());
    writeAddress(op.getAttrDictionary());
    write(op.getNumOperands());
    for (Value operand : op.getOperands())
      writeUse(operand);
    for (Region &region : op.getRegions())
      writeBlock(region.front());
    writeDefinitions(op.getResults());
  }
}

KernelSignature::KernelSignature(const KernelModel &model,
                                 SetVector<Value> &captures) {
  Writer writer(model, captures, *this);
  kernel::ComputeOp kernel = model.getKernel();
  writer.writeAddress(kernel.getTileAttr());
  writer.writeBlock(*kernel.getBody());
  for (Value output : kernel.getOutputs())
    writer.writeUse(output);
  // An extent is known not to be negative.
  for (const KernelModel::Symbol &symbol : model.getSymbols())
    writer.write(symbol.axis.has_value());
}

bool KernelSignature::operator<(const KernelSignature &other) const {
  if (words != other.words)
    return words < other.words;
  return std::lexicographical_compare(
      expressions.begin(), expressions.end(), other.expressions.begin(),
      other.expressions.end(),
      [](const DimExpr &a, const DimExpr &b) { return compare(a, b) < 0; });
}
