// RUN: pd-opt %s --pd-cpu-pipeline="backend=linalg standalone" | not %run 2>&1 | FileCheck %s
// RUN: pd-opt %s --pd-cpu-pipeline="backend=onednn standalone" | not %run 2>&1 | FileCheck %s

!m = tensor<?x?xf32>
!w = tensor<2x2xf32>
!n = tensor<i64>

// Appends its rows, swapped and doubled, for as long as it has under `limit` elements.
func.func @model(%x: !m, %limit: !n) -> !m {
  %w = pd_op.parameter "w" dense<[[0.0, 2.0], [2.0, 0.0]]> : !w
  %axis = pd_op.constant dense<0> : tensor<1xi32>
  %size = pd_op.numel %x : (!m) -> !n
  %short = pd_op.less_than %size, %limit : (!n, !n) -> tensor<i1>
  %0 = pd_op.while %short, %x : (tensor<i1>, !m) -> !m {
  ^bb0(%y: !m):
    %1 = pd_op.matmul %y, %w : (!m, !w) -> !m loc("/Linear/")
    %2 = pd_op.concat [%y, %1], %axis : (!m, !m, tensor<1xi32>) -> !m
    %3 = pd_op.numel %2 : (!m) -> !n
    %4 = pd_op.less_than %3, %limit : (!n, !n) -> tensor<i1>
    pd_op.yield %4, %2 : tensor<i1>, !m
  }
  return %0 : !m
}

func.func private @printMemrefF32(tensor<*xf32>) attributes {llvm.emit_c_interface}

func.func @show(%x: !m, %limit: !n) {
  %y = call @model(%x, %limit) : (!m, !n) -> !m
  %any = tensor.cast %y : !m to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}

func.func @main() {
  %none = arith.constant dense<0> : !n
  %seven = arith.constant dense<7> : !n
  %good = arith.constant dense<[[1.0, 3.0]]> : tensor<1x2xf32>
  %x = tensor.cast %good : tensor<1x2xf32> to !m
  // CHECK: [1, 3]
  // CHECK-NEXT: [6, 2]
  // CHECK-NEXT: [6, 2]
  // CHECK-NEXT: [4, 12]]
  call @show(%x, %seven) : (!m, !n) -> ()

  %bad = arith.constant dense<5.0> : tensor<1x3xf32>
  %wide = tensor.cast %bad : tensor<1x3xf32> to !m
  // CHECK: [5, 5, 5]]
  call @show(%wide, %none) : (!m, !n) -> ()
  // CHECK: layer /Linear/: 'matmul' op has different inner dimensions
  call @show(%wide, %seven) : (!m, !n) -> ()
  return
}
