// RUN: pd-opt %s --pd-graph-pipeline | FileCheck %s
// RUN: pd-opt %s --pd-reify-shapes --pd-graph-pipeline | FileCheck %s

!image = tensor<?x2x?x?xf32>
!filter = tensor<2x2x1x1xf32>
!vector = tensor<2xf32>

// The batch norm and the scale become the bias, and the query of a shape does
// not read the convolution.
// CHECK-LABEL: @block
// CHECK: %[[IN:.*]] = pd_op.transpose %arg0
// CHECK: pd_op.conv2d %[[IN]], %{{.*}} {data_format = "NHWC"}
// CHECK: pd_op.add {{.*}} : (tensor<?x?x?x2xf32>, tensor<1x1x1x2xf32>)
// CHECK-NEXT: pd_op.hardswish
// CHECK-NEXT: %[[SUM:.*]] = pd_op.add %{{.*}}, %[[IN]]
// CHECK: %[[OUT:.*]] = pd_op.transpose %[[SUM]]
// CHECK: return %[[OUT]]
func.func @block(%x: !image) -> (!image, tensor<4xi64>) {
  %w = pd_op.parameter "w" dense<[[[[1.1]], [[2.1]]], [[[3.1]], [[4.1]]]]> : !filter
  %v = pd_op.parameter "v" dense<[1.0, 2.0]> : !vector
  %k = pd_op.full {shape = [1], value = 3.0, dtype = f32} : tensor<1xf32>
  %0 = pd_op.conv2d %x, %w : (!image, !filter) -> !image
  %shape = pd_op.shape64 %0 : (!image) -> tensor<4xi64>
  %1:6 = pd_op.batch_norm %0, %v, %v scale %v bias %v {is_test = true}
      : (!image, !vector, !vector, !vector, !vector)
      -> (!image, !vector, !vector, !vector, !vector, tensor<?xui8>)
  %2 = pd_op.scale %1#0, %k {bias = 1.0} : (!image, tensor<1xf32>) -> !image
  %3 = pd_op.hardswish %2 : (!image) -> !image
  %4 = pd_op.add %3, %x : (!image, !image) -> !image
  return %4, %shape : !image, tensor<4xi64>
}
