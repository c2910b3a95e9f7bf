// RUN: pd-opt %s --pd-form-kernels --canonicalize --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @matmul
// CHECK-SAME: (%[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
// CHECK: kernel.compute "matmul"
// CHECK-NEXT: ^bb0(%[[I:.+]]: index, %[[J:.+]]: index):
// CHECK: %[[START:.+]] = tensor.extract %[[INIT]][%[[I]], %[[J]]]
// CHECK: kernel.contract %[[K:[^ ]+]] = {{.*}} from %[[START]] : f32
// CHECK-NEXT: %[[LHS:.+]] = tensor.extract %[[X]][%[[I]], %[[K]]]
// CHECK-NEXT: %[[RHS:.+]] = tensor.extract %[[Y]][%[[K]], %[[J]]]
// CHECK-NEXT: kernel.yield %[[LHS]], %[[RHS]]
func.func @matmul(%x: tensor<?x8xf32>, %y: tensor<8x4xf32>, %init: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = linalg.matmul ins(%x, %y : tensor<?x8xf32>, tensor<8x4xf32>) outs(%init : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

// The window's loops go outside, and a constant is read where it lies.
// CHECK-LABEL: func @convolution
// CHECK: rt.weight {{.*}} -> memref<1x2x1x3xf32>
// CHECK-NOT: kernel.compute "transpose"
// CHECK: scf.for %[[TAP:[^ ]+]] = %c0 to %c3
// CHECK: kernel.contract inexact %[[CHANNEL:[^ ]+]] = %c0 to %c2
// CHECK: tensor.extract %{{.*}}[%{{.*}}, %[[CHANNEL]], %c0, %[[TAP]]]
func.func @convolution(%x: tensor<1x4x6x2xf32>, %init: tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32> {
  %w = arith.constant dense<[[[[1.0, 2.0, 3.0]], [[4.0, 5.0, 6.0]]]]> : tensor<1x2x1x3xf32>
  %empty = tensor.empty() : tensor<1x3x2x1xf32>
  %filter = linalg.transpose ins(%w : tensor<1x2x1x3xf32>) outs(%empty : tensor<1x3x2x1xf32>)
      permutation = [2, 3, 1, 0]
  %0 = linalg.conv_2d_nhwc_hwcf {kernel.inexact} ins(%x, %filter : tensor<1x4x6x2xf32>, tensor<1x3x2x1xf32>)
      outs(%init : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %0 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func @pad
// CHECK: %[[FITS:.+]] = arith.cmpi ult
// CHECK: %[[SAFE:.+]] = arith.select %[[FITS]]
// CHECK: %[[ELEMENT:.+]] = tensor.extract %{{.*}}[%[[SAFE]]]
// CHECK: arith.select %[[FITS]], %[[ELEMENT]]
func.func @pad(%x: tensor<?xf32>, %value: f32) -> tensor<?xf32> {
  %0 = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %value : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @slices
// CHECK: rt.weight dense<[1, 2, 3, 4]>
// CHECK: kernel.compute "extract_slice"
// CHECK: %[[PLACE:.+]] = tensor.extract_slice %arg0[4] [2] [1]
// CHECK: kernel.compute "concat" outs(%[[PLACE]] :
func.func @slices(%into: tensor<8xi32>) -> tensor<8xi32> {
  %0 = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %1 = tensor.extract_slice %0[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  %2 = tensor.insert_slice %1 into %into[4] [2] [1] : tensor<2xi32> into tensor<8xi32>
  return %2 : tensor<8xi32>
}

// -----

func.func @buffers(%value: f32, %x: memref<4xf32>) {
  // expected-error @+1 {{must work on tensors to become a kernel}}
  linalg.fill ins(%value : f32) outs(%x : memref<4xf32>)
  return
}

// -----

func.func @two_orders(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-error @+1 {{must write all its results at the same loop indices}}
  %0:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
                         iterator_types = ["parallel", "parallel"]} outs(%x, %x : tensor<4x4xf32>, tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %b, %a : f32, f32
  } -> (tensor<4x4xf32>, tensor<4x4xf32>)
  return %0#0 : tensor<4x4xf32>
}

// -----

func.func @computed_padding(%x: tensor<4xindex>) -> tensor<5xindex> {
  // expected-error @+1 {{must pad with a value from outside to become a kernel}}
  %0 = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xindex> to tensor<5xindex>
  return %0 : tensor<5xindex>
}

// -----

func.func @elided() -> tensor<4xf32> {
  // expected-error @+1 {{the data of this constant is missing}}
  %0 = arith.constant dense_resource<__elided__> : tensor<4xf32>
  return %0 : tensor<4xf32>
}
