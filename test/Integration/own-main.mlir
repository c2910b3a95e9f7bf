// RUN: pd-opt %s --pd-cpu-pipeline="backend=linalg standalone" | not %run 2>&1 | FileCheck %s
// RUN: pd-opt %s --pd-cpu-pipeline="backend=onednn standalone" | not %run 2>&1 | FileCheck %s

func.func @model(%x: tensor<?x?xf32>) -> tensor<?x2xf32> {
  %w = pd_op.parameter "w" dense<[[1.0, -1.0], [2.0, 0.5]]> : tensor<2x2xf32>
  %0 = pd_op.matmul %x, %w : (tensor<?x?xf32>, tensor<2x2xf32>) -> tensor<?x2xf32> loc("/Linear/")
  %1 = pd_op.relu %0 : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

func.func private @printMemrefF32(tensor<*xf32>) attributes {llvm.emit_c_interface}

func.func @main() {
  %good = arith.constant dense<[[1.0, 4.0], [3.0, 2.0]]> : tensor<2x2xf32>
  %x = tensor.cast %good : tensor<2x2xf32> to tensor<?x?xf32>
  %y = call @model(%x) : (tensor<?x?xf32>) -> tensor<?x2xf32>
  %any = tensor.cast %y : tensor<?x2xf32> to tensor<*xf32>
  // CHECK: [9, 1]
  // CHECK-NEXT: [7, 0]
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()

  %bad = arith.constant dense<1.0> : tensor<1x3xf32>
  %wide = tensor.cast %bad : tensor<1x3xf32> to tensor<?x?xf32>
  // CHECK: layer /Linear/: 'matmul' op has different inner dimensions: arg0[1] must equal 2
  %z = call @model(%wide) : (tensor<?x?xf32>) -> tensor<?x2xf32>
  return
}
