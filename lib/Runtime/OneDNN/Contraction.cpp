//===- Contraction.cpp - Sums of products, and their epilogue -------------===//

#include "OneDNN/Contraction.h"

#include <stdexcept>

using namespace pdrt;
using namespace pdrt::onednn;

namespace {

/// A call's bias and post-ops, with their operands.
class DecodedEpilogue {
public:
  explicit DecodedEpilogue(PlanBuilder &builder);

  bool isEmpty() const { return !bias && postOps.empty(); }
  const std::optional<Operand> &getBias() const { return bias; }

  /// Returns attributes with the post-ops, and appends their arguments.
  dnnl::primitive_attr bindPostOps(Layout layout,
                                   std::vector<Argument> &arguments) const;

private:
  std::optional<Operand> bias;
  std::vector<PostOp> postOps;
  std::vector<Operand> operands;
};

} // namespace

DecodedEpilogue::DecodedEpilogue(PlanBuilder &builder) {
  const Shape &full = builder.getDestination().shape;
  Shape scalar(full.size(), 1);
  Shape perChannel = scalar;
  perChannel.back() = full.back();

  auto header = builder.read<Epilogue>();
  int64_t nextBuffer = kFirstEpilogueBuffer;
  if (header.hasBias) {
    bias = builder.getBuffer(nextBuffer++);
    if (bias->shape != Shape{full.back()})
      throw std::runtime_error("the bias needs one value for each channel");
  }
  for (int64_t index = 0; index < header.postOpCount; ++index) {
    if (!isBinary(postOps.emplace_back(builder.read<PostOp>()).algorithm))
      continue;
    const Shape &shape =
        operands.emplace_back(builder.getBuffer(nextBuffer++)).shape;
    if (shape != scalar && shape != perChannel && shape != full)
      throw std::runtime_error(
          "a post-op's operand must be scalar, per-channel or full-size");
  }
}

dnnl::primitive_attr
DecodedEpilogue::bindPostOps(Layout layout,
                             std::vector<Argument> &arguments) const {
  dnnl::post_ops chain;
  auto operand = operands.begin();
  for (const PostOp &postOp : postOps) {
    if (!isBinary(postOp.algorithm)) {
      chain.append_eltwise(translate(postOp.algorithm), postOp.alpha,
                           postOp.beta);
      continue;
    }
    Tensor tensor = operand++->in(layout);
    arguments.push_back(
        {DNNL_ARG_ATTR_MULTIPLE_POST_OP(chain.len()) | DNNL_ARG_SRC_1, tensor});
    chain.append_binary(translate(postOp.algorithm), tensor.descriptor);
  }
  dnnl::primitive_attr attributes = getBaseAttributes();
  attributes.set_post_ops(chain);
  return attributes;
}

/// Applies the epilogue to the destination in place, as an addition of the bias
/// that carries the post-ops.
static void addSeparateEpilogue(PlanBuilder &builder,
                                const DecodedEpilogue &epilogue) {
  if (epilogue.isEmpty())
    return;
  Tensor values = builder.getDestination().in(describeFolded);
  Tensor addend = epilogue.getBias()
                      ? epilogue.getBias()->in(describeFolded)
                      : builder.addTemporary(describeRowMajor({1, 1}));
  if (!epilogue.getBias())
    builder.clear(addend);
  std::vector<Argument> arguments{{DNNL_ARG_SRC_0, values},
                                  {DNNL_ARG_SRC_1, addend},
                                  {DNNL_ARG_DST, values}};
  dnnl::binary::primitive_desc primitive(
      builder.getEngine(), dnnl::algorithm::binary_add, values.descriptor,
      addend.descriptor, values.descriptor,
      epilogue.bindPostOps(describeFolded, arguments));
  builder.addStep(primitive, std::move(arguments));
}

void onednn::addEpilogue(PlanBuilder &builder) {
  addSeparateEpilogue(builder, DecodedEpilogue(builder));
}

/// These implementations interpret their post-ops one element at a time, which
/// takes many times as long as the contraction. Grouped deconvolutions get
/// them.
static bool hasSlowPostOps(const dnnl::primitive_desc &primitive) {
  std::string_view name = primitive.impl_info_str();
  return name.find("ref") != std::string_view::npos ||
         name.find("conv:any") != std::string_view::npos ||
         name.find("x64:gemm") != std::string_view::npos;
}

void onednn::addContraction(PlanBuilder &builder,
                            const std::function<Contraction()> &describe) {
  DecodedEpilogue epilogue(builder);
  // oneDNN would leave the destination unwritten.
  if (builder.getBuffer(kSourceBuffer).isEmpty()) {
    builder.clear(builder.getDestination().in(describeFolded));
    addSeparateEpilogue(builder, epilogue);
    return;
  }

  Contraction contraction = describe();
  std::vector<Argument> arguments;
  const std::optional<Operand> &bias = epilogue.getBias();
  dnnl::primitive_desc primitive =
      contraction.choose(bias ? describeRowMajor(bias->shape) : Descriptor(),
                         epilogue.bindPostOps(contraction.layout, arguments));
  bool fused = !hasSlowPostOps(primitive);
  if (!fused) {
    primitive = contraction.choose(Descriptor(), getBaseAttributes());
    arguments.clear();
  } else if (bias) {
    arguments.push_back(
        {DNNL_ARG_BIAS, {bias->location, primitive.weights_desc(1)}});
  }

  Tensor weights =
      builder.packWeights(contraction.weights, primitive.weights_desc(0));
  arguments.insert(
      arguments.end(),
      {{DNNL_ARG_SRC, contraction.source},
       {DNNL_ARG_WEIGHTS, weights},
       {DNNL_ARG_DST, builder.getDestination().in(contraction.layout)}});
  builder.addStep(primitive, std::move(arguments));
  if (!fused)
    addSeparateEpilogue(builder, epilogue);
}
