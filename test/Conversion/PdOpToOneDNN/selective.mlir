// RUN: pd-opt %s --convert-pd-to-onednn=selective | FileCheck %s

!images = tensor<?x?x?x?xf32>
!none = tensor<0xi64>

// CHECK-LABEL: func @convolutions
func.func @convolutions(%x: tensor<1x8x9x9xf32>, %dense: tensor<32768x8x1x1xf32>,
                        %depthwise: tensor<8x1x3x3xf32>,
                        %multiplied: tensor<16x1x3x3xf32>, %grouped: tensor<2x4x3x3xf32>)
    -> (!images, !images, !images, !images) {
  // CHECK: pd_op.conv2d %arg0, %arg1
  %0 = pd_op.conv2d %x, %dense : (tensor<1x8x9x9xf32>, tensor<32768x8x1x1xf32>) -> !images
  // CHECK: pd_op.depthwise_conv2d %arg0, %arg2
  %2 = pd_op.depthwise_conv2d %x, %depthwise {groups = 8}
      : (tensor<1x8x9x9xf32>, tensor<8x1x3x3xf32>) -> !images
  // CHECK: onednn.convolution ins(%{{.+}}, %arg3 :
  %3 = pd_op.depthwise_conv2d %x, %multiplied {groups = 8}
      : (tensor<1x8x9x9xf32>, tensor<16x1x3x3xf32>) -> !images
  // CHECK: onednn.convolution ins(%{{.+}}, %arg4 :
  %4 = pd_op.conv2d %x, %grouped {groups = 2}
      : (tensor<1x8x9x9xf32>, tensor<2x4x3x3xf32>) -> !images
  return %0, %2, %3, %4 : !images, !images, !images, !images
}

// CHECK-LABEL: func @widths_of_groups
func.func @widths_of_groups(%x: tensor<1x8x9x9xf32>, %narrow: tensor<64x4x3x3xf32>,
                            %wide: tensor<72x4x3x3xf32>, %unknown: tensor<?x4x3x3xf32>)
    -> (!images, !images, !images) {
  // CHECK: pd_op.conv2d %arg0, %arg1
  %0 = pd_op.conv2d %x, %narrow {groups = 2} : (tensor<1x8x9x9xf32>, tensor<64x4x3x3xf32>) -> !images
  // CHECK: onednn.convolution ins(%{{.+}}, %arg2 :
  %1 = pd_op.conv2d %x, %wide {groups = 2} : (tensor<1x8x9x9xf32>, tensor<72x4x3x3xf32>) -> !images
  // CHECK: onednn.convolution ins(%{{.+}}, %arg3 :
  %2 = pd_op.conv2d %x, %unknown {groups = 2} : (tensor<1x8x9x9xf32>, tensor<?x4x3x3xf32>) -> !images
  return %0, %1, %2 : !images, !images, !images
}

// CHECK-LABEL: func @transposed
func.func @transposed(%x: tensor<1x8x9x9xf32>, %w: tensor<8x4x2x2xf32>, %size: !none)
    -> (!images, !images) {
  // CHECK: pd_op.conv2d_transpose {{.*}} {strides = [2, 2]}
  %0 = pd_op.conv2d_transpose %x, %w, %size {strides = [2, 2]}
      : (tensor<1x8x9x9xf32>, tensor<8x4x2x2xf32>, !none) -> !images
  // CHECK: onednn.deconvolution {{.*}} strides [2, 1]
  %1 = pd_op.conv2d_transpose %x, %w, %size {strides = [2, 1]}
      : (tensor<1x8x9x9xf32>, tensor<8x4x2x2xf32>, !none) -> !images
  return %0, %1 : !images, !images
}

!matrix = tensor<?x?xf32>

// CHECK-LABEL: func @matmuls
func.func @matmuls(%x: tensor<?x512xf32>, %y: tensor<512x128xf32>, %large: tensor<512x129xf32>)
    -> (!matrix, !matrix, !matrix) {
  %constant = pd_op.parameter "w" dense_resource<w> : tensor<512x512xf32>
  // CHECK: pd_op.matmul {{.*}} tensor<512x512xf32>
  %0 = pd_op.fused -> !matrix {
    %product = pd_op.matmul %x, %constant : (tensor<?x512xf32>, tensor<512x512xf32>) -> !matrix
    %positive = pd_op.relu %product : (!matrix) -> !matrix
    pd_op.yield %positive : !matrix
  }
  // CHECK: onednn.matmul {{.*}} tensor<512x129xf32>
  %1 = pd_op.matmul %x, %large : (tensor<?x512xf32>, tensor<512x129xf32>) -> !matrix
  // CHECK: pd_op.matmul %arg0, %arg1
  %2 = pd_op.matmul %x, %y : (tensor<?x512xf32>, tensor<512x128xf32>) -> !matrix
  return %0, %1, %2 : !matrix, !matrix, !matrix
}

// CHECK-LABEL: func @pooling
//  CHECK-NEXT:   pd_op.full_int_array
//  CHECK-NEXT:   pd_op.pool2d
func.func @pooling(%x: !images) -> !images {
  %k = pd_op.full_int_array {value = [2, 2], dtype = i64} : tensor<2xi64>
  %0 = pd_op.pool2d %x, %k {pooling_type = "max"} : (!images, tensor<2xi64>) -> !images
  return %0 : !images
}
