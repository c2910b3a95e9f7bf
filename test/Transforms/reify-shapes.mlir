// RUN: pd-opt %s --pd-reify-shapes --split-input-file --verify-diagnostics \
// RUN:   --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @convolution
// CHECK: %[[H:.*]] = tensor.dim %arg0
// CHECK: %[[FITS:.*]] = arith.cmpi sge
// CHECK: %[[WITNESS:.*]] = shape.cstr_require %[[FITS]], "'pd_op.conv2d' op {{.*}}arg0[2]
// CHECK: %[[ALL:.*]] = shape.assuming_all %[[WITNESS]]
// CHECK: shape.assuming %[[ALL]]
// CHECK: %[[WHOLE:.*]] = affine.apply affine_map<()[s0] -> ((s0 + 1) floordiv 2 - 1)>()[%[[H]]]
// CHECK: %[[HALF:.*]] = arith.maxsi {{.*}}%[[WHOLE]]
// CHECK: %[[OUT:.*]] = pd_op.conv2d
// CHECK-NEXT: pd_op.bind_shape %[[OUT]], [%[[HALF]]] : tensor<1x8x?x2xf32>
// CHECK: %[[ITEM:.*]] = arith.index_cast %[[HALF]]
// CHECK: %[[SHAPE:.*]] = tensor.from_elements %{{.*}}, %{{.*}}, %[[ITEM]], %{{.*}}
// CHECK-NEXT: shape.assuming_yield %[[OUT]], %[[HALF]], %[[SHAPE]]
func.func @convolution(%x: tensor<1x3x?x5xf32>, %w: tensor<8x3x3x3xf32>)
    -> (tensor<1x8x?x2xf32>, index, tensor<4xi64>) {
  %0 = pd_op.conv2d %x, %w {strides = [2, 2]}
      : (tensor<1x3x?x5xf32>, tensor<8x3x3x3xf32>) -> tensor<1x8x?x2xf32>
  %axis = arith.constant 2 : index
  %height = tensor.dim %0, %axis : tensor<1x8x?x2xf32>
  %shape = pd_op.shape64 %0 : (tensor<1x8x?x2xf32>) -> tensor<4xi64>
  return %0, %height, %shape : tensor<1x8x?x2xf32>, index, tensor<4xi64>
}

// Upstream must not see a product of symbols in an affine map.
// CHECK-LABEL: @product
// CHECK: %[[SIZE:.*]] = arith.muli
// CHECK: pd_op.bind_shape %{{.*}}, [%[[SIZE]]]
func.func @product(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %0 = pd_op.flatten %x : (tensor<?x?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @depends_on_data
// CHECK: %[[SIZE:.*]] = pd_op.cast
// CHECK: tensor.extract %[[SIZE]]
// CHECK: shape.cstr_require
// CHECK: shape.assuming
// CHECK: %[[OUT:.*]] = pd_op.expand
// CHECK-NEXT: pd_op.bind_shape %[[OUT]]
func.func @depends_on_data(%x: tensor<f32>, %n: tensor<1xf32>) -> tensor<?xf32> {
  %size = pd_op.cast %n {dtype = i64} : (tensor<1xf32>) -> tensor<1xi64>
  %0 = pd_op.expand %x, %size : (tensor<f32>, tensor<1xi64>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @declaration(tensor<?xf32>)

// -----

func.func @missing_size(%x: tensor<?x?xf32>, %n: index) {
  // expected-error @+1 {{needs a size for each dynamic extent}}
  pd_op.bind_shape %x, [%n] : tensor<?x?xf32>
  return
}
