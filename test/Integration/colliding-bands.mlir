// Bands give the same results in every order of their kernels.
//
// RUN: %draw_weights %s | pd-opt --pd-cpu-pipeline=backend=linalg > %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: env OMP_NUM_THREADS=1 %run < %t.mlir > %t.expected
// DEFINE: %{stagger} = env LD_PRELOAD=%staggered_bands %run < %t.mlir | diff %t.expected -
// RUN: export BAND_LAG=1 && %{stagger}
// RUN: export BAND_LAG=2 && %{stagger}
// RUN: export BAND_LAG=3 && %{stagger}
// RUN: export BAND_LAG=-1 && %{stagger}
// RUN: export BAND_LAG=-2 && %{stagger}
// RUN: export BAND_LAG=-3 && %{stagger}

!x = tensor<1x12x4xf32>
!y = tensor<1x12x8xf32>
!z = tensor<1x11x8xf32>
!n = tensor<1xi64>

// A band reads a row of `y` that the next computes too, and `y` is written twice.
// CHECK: llvm.call @pdrtLaunchBands
func.func @model(%x: !x) -> (!y, !z) {
  %w = pd_op.constant dense<DRAWN> : tensor<4x8xf32>
  %zero = pd_op.constant dense<0> : !n
  %one = pd_op.constant dense<1> : !n
  %four = pd_op.constant dense<4> : !n
  %last = pd_op.constant dense<11> : !n
  %end = pd_op.constant dense<12> : !n
  %product = pd_op.matmul %x, %w : (!x, tensor<4x8xf32>) -> !y
  %part = pd_op.tanh %x : (!x) -> !x
  %y = pd_op.set_value_with_tensor %product, %part, %zero, %four, %one {axes = [2]}
      : (!y, !x, !n, !n, !n) -> !y
  %later = pd_op.slice %y, %one, %end {axes = [1]} : (!y, !n, !n) -> !z
  %earlier = pd_op.slice %y, %zero, %last {axes = [1]} : (!y, !n, !n) -> !z
  %z = pd_op.subtract %later, %earlier : (!z, !z) -> !z
  return %y, %z : !y, !z
}

func.func private @pdrtPrintF32(tensor<*xf32>) attributes {llvm.emit_c_interface}

func.func @main() {
  %x = arith.constant dense<DRAWN> : tensor<1x12x4xf32>
  %y, %z = call @model(%x) : (!x) -> (!y, !z)
  %anyY = tensor.cast %y : !y to tensor<*xf32>
  %anyZ = tensor.cast %z : !z to tensor<*xf32>
  call @pdrtPrintF32(%anyY) : (tensor<*xf32>) -> ()
  call @pdrtPrintF32(%anyZ) : (tensor<*xf32>) -> ()
  return
}
