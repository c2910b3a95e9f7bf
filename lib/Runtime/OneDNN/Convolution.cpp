//===- Convolution.cpp - Convolution and its transpose --------------------===//

#include "Memory.h"
#include "OneDNN/Contraction.h"

using namespace pdrt;
using namespace pdrt::onednn;

namespace {

/// Pairs of a height and a width, as oneDNN takes them.
struct Geometry {
  Geometry(const PlanBuilder &builder, const Convolution &convolution)
      : strides{convolution.strides[0], convolution.strides[1]},
        gaps{convolution.dilations[0] - 1, convolution.dilations[1] - 1},
        paddingBefore{builder.getIndex(0), builder.getIndex(2)},
        paddingAfter{builder.getIndex(1), builder.getIndex(3)} {}

  Shape strides;
  Shape gaps;
  Shape paddingBefore;
  Shape paddingAfter;
};

} // namespace

/// With several groups, oneDNN wants them as a dimension of their own.
static Descriptor describeFilters(const PlanBuilder &builder, int64_t groups) {
  Shape shape = builder.getBuffer(kWeightsBuffer).shape;
  if (groups > 1) {
    shape.front() /= groups;
    shape.insert(shape.begin(), groups);
  }
  return describeRowMajor(shape);
}

template <typename Primitive>
static Contraction
describeConvolution(const PlanBuilder &builder, dnnl::algorithm algorithm,
                    const Tensor &source, const Descriptor &filters,
                    const Geometry &geometry) {
  auto choose = [=, &builder](const Descriptor &bias,
                              const dnnl::primitive_attr &attributes) {
    return typename Primitive::primitive_desc(
        builder.getEngine(), dnnl::prop_kind::forward_inference, algorithm,
        source.descriptor, withAnyLayout(filters), bias,
        describeImages(builder.getDestination().shape), geometry.strides,
        geometry.gaps, geometry.paddingBefore, geometry.paddingAfter,
        attributes);
  };
  return {source, filters, describeImages, choose};
}

/// Each weight meets each pixel of `images` once.
static void countFlops(PlanBuilder &builder, const Operand &images) {
  builder.countFlops(2 * images.countElements(/*dropped=*/1) *
                     builder.getBuffer(kWeightsBuffer).countElements());
}

static void buildConvolution(PlanBuilder &builder) {
  countFlops(builder, builder.getDestination());
  auto convolution = builder.read<Convolution>();
  addContraction(builder, [&] {
    return describeConvolution<dnnl::convolution_forward>(
        builder, dnnl::algorithm::convolution_direct,
        builder.getBuffer(kSourceBuffer).in(describeImages),
        describeFilters(builder, convolution.groups),
        Geometry(builder, convolution));
  });
}

/// oneDNN extends a deconvolution's result by less than one stride. For more,
/// this appends rows and columns of zeros to the source, and updates
/// `geometry`.
static Tensor absorbOutputPadding(PlanBuilder &builder, Geometry &geometry) {
  const Operand &source = builder.getBuffer(kSourceBuffer);
  Shape shape = source.shape;
  for (size_t axis : {0, 1}) {
    int64_t &padding = geometry.paddingAfter[axis];
    int64_t extra = padding < 0 ? -padding / geometry.strides[axis] : 0;
    shape[1 + axis] = addSizes(shape[1 + axis], extra);
    padding += extra * geometry.strides[axis];
  }
  Tensor original = source.in(describeImages);
  if (shape == source.shape)
    return original;

  Tensor extended = builder.addTemporary(describeImages(shape));
  builder.clear(extended);
  builder.addReorder(
      original,
      {extended.location, extended.descriptor.submemory_desc(
                              original.descriptor.get_dims(), {0, 0, 0, 0})});
  return extended;
}

static void buildDeconvolution(PlanBuilder &builder) {
  countFlops(builder, builder.getBuffer(kSourceBuffer));
  auto convolution = builder.read<Convolution>();
  addContraction(builder, [&] {
    Geometry geometry(builder, convolution);
    Tensor source = absorbOutputPadding(builder, geometry);
    // The input channels are stored first, but oneDNN lists them second.
    int inputAxis = convolution.groups > 1 ? 1 : 0;
    Descriptor filters = swapAxes(describeFilters(builder, convolution.groups),
                                  inputAxis, inputAxis + 1);
    return describeConvolution<dnnl::deconvolution_forward>(
        builder, dnnl::algorithm::deconvolution_direct, source, filters,
        geometry);
  });
}

int32_t pdrtConvolution(Call *call, const int64_t *constants,
                        const int64_t *operands, const char *label) {
  return invoke(*call, constants, operands, label, buildConvolution);
}

int32_t pdrtDeconvolution(Call *call, const int64_t *constants,
                          const int64_t *operands, const char *label) {
  return invoke(*call, constants, operands, label, buildDeconvolution);
}
