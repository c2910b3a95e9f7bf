//===- Layouts.h - Dense buffers in oneDNN's terms --------------*- C++ -*-===//

#ifndef PDOP_LIB_RUNTIME_ONEDNN_LAYOUTS_H
#define PDOP_LIB_RUNTIME_ONEDNN_LAYOUTS_H

#include "OneDNN/Plan.h"

namespace pdrt::onednn {

/// Describes a dense `f32` buffer of the given shape.
using Layout = Descriptor (*)(const Shape &shape);

Descriptor describeRowMajor(const Shape &shape);

/// As a matrix with one column for each index of the last dimension.
Descriptor describeFolded(const Shape &shape);

/// An NHWC buffer. oneDNN lists the dimensions as NCHW whatever the layout.
Descriptor describeImages(const Shape &shape);

/// The same data, with two dimensions listed in the other order.
Descriptor swapAxes(const Descriptor &descriptor, int first, int second);

/// The same dimensions, in whichever layout a primitive prefers.
Descriptor withAnyLayout(const Descriptor &descriptor);

} // namespace pdrt::onednn

#endif // PDOP_LIB_RUNTIME_ONEDNN_LAYOUTS_H
