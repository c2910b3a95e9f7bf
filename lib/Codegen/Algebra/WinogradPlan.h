//===- WinogradPlan.h - Choosing a tile for Winograd's method ---*- C++ -*-===//

#ifndef PDOP_LIB_CODEGEN_ALGEBRA_WINOGRADPLAN_H
#define PDOP_LIB_CODEGEN_ALGEBRA_WINOGRADPLAN_H

#include "ConstantConvolution.h"
#include "PdOp/Target/TargetCpu.h"
#include "WinogradAxis.h"

namespace mlir::pdop {

/// For rows, then for columns.
using WinogradPlan = std::array<WinogradAxis, 2>;

/// The fastest plan, if the method keeps this convolution's meaning and is well
/// ahead of a direct one.
std::optional<WinogradPlan> chooseWinogradPlan(ConstantConvolution &convolution,
                                               const TargetCpu &target);

} // namespace mlir::pdop

#endif // PDOP_LIB_CODEGEN_ALGEBRA_WINOGRADPLAN_H
