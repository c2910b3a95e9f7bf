// RUN: pd-opt %s --pd-cpu-pipeline="backend=linalg standalone" | %run | FileCheck %s
// RUN: pd-opt %s --pd-cpu-pipeline="backend=onednn standalone" | %run | FileCheck %s

// These ops call the C library, which reduces even large arguments exactly.
func.func @model(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = pd_op.sin %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = pd_op.tan %x : (tensor<?xf32>) -> tensor<?xf32>
  %2 = pd_op.divide %0, %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %3 = pd_op.acos %2 : (tensor<?xf32>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}

func.func private @printMemrefF32(tensor<*xf32>) attributes {llvm.emit_c_interface}

func.func @main() {
  %angles = arith.constant dense<[1.0, 1.0e10]> : tensor<2xf32>
  %x = tensor.cast %angles : tensor<2xf32> to tensor<?xf32>
  %y = call @model(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %any = tensor.cast %y : tensor<?xf32> to tensor<*xf32>
  // CHECK: [1, 0.5092{{[0-9]*}}]
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
