// LLVM aborts on this for a CPU with AVX512-BF16, unless it never sees `bfloat`.
//
// RUN: pd-opt %s --pd-cpu-pipeline=cpu=cooperlake | mlir-translate --mlir-to-llvmir > %t.ll
// RUN: FileCheck %s --implicit-check-not=bfloat < %t.ll
// RUN: opt -O2 -mcpu=cooperlake %t.ll | llc -mcpu=cooperlake -o /dev/null

!x = tensor<19xbf16>
!n = tensor<1xi64>

// CHECK: store <{{[0-9]+}} x i16>
func.func @model(%x: !x) -> (!x, !x) {
  %one = pd_op.constant dense<1> : !n
  %two = pd_op.constant dense<2> : !n
  %end = pd_op.constant dense<19> : !n
  %0 = pd_op.set_value %x, %one, %end, %two {axes = [0], shape = [1], values = [1.0]}
      : (!x, !n, !n, !n) -> !x
  %1 = pd_op.maximum %0, %x : (!x, !x) -> !x
  return %0, %1 : !x, !x
}
