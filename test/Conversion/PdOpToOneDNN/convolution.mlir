// RUN: pd-opt %s --split-input-file --convert-pd-to-onednn | FileCheck %s

// CHECK-LABEL: func @nhwc
//  CHECK-SAME:     (%[[X:.+]]: tensor<1x9x9x3xf32>)
//   CHECK-DAG:   %[[TOP:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[BOTTOM:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[LEFT:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[RIGHT:.+]] = arith.constant 4 : index
//       CHECK:   %[[W:.+]] = pd_op.parameter
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x5x12x8xf32>
//       CHECK:   %[[Y:.+]] = onednn.convolution ins(%[[X]], %[[W]] :
//  CHECK-SAME:     padding [%[[TOP]], %[[BOTTOM]], %[[LEFT]], %[[RIGHT]]]
//  CHECK-SAME:     strides [2, 1] dilations [1, 2] groups 1 outs(%[[EMPTY]] :
//  CHECK-SAME:     {constant_weights, label = "conv2d in layer /Net/Conv2D/"}
//  CHECK-NEXT:   return %[[Y]]
func.func @nhwc(%x: tensor<1x9x9x3xf32>) -> tensor<1x5x12x8xf32> {
  %w = pd_op.parameter "w" dense_resource<w> : tensor<8x3x3x3xf32>
  %0 = pd_op.conv2d %x, %w {data_format = "NHWC", strides = [2, 1],
                            dilations = [1, 2], paddings = [1, 2, 3, 4]}
      : (tensor<1x9x9x3xf32>, tensor<8x3x3x3xf32>) -> tensor<1x5x12x8xf32>
      loc("/Net/Conv2D/")
  return %0 : tensor<1x5x12x8xf32>
}

// -----

// The transposes between two ops cancel.

// CHECK-LABEL: func @nchw
//       CHECK:   %[[X:.+]] = pd_op.transpose %arg0 {perm = [0, 2, 3, 1]}
//       CHECK:   %[[A:.+]] = onednn.convolution ins(%[[X]], %arg1 : {{.*}} groups 4
//  CHECK-SAME:     {label = "depthwise_conv2d"}
//  CHECK-NEXT:   pd_op.transpose %[[A]] {perm = [0, 3, 1, 2]}
//       CHECK:   %[[B:.+]] = onednn.convolution ins(%{{.*}}, %arg2 : {{.*}} groups 2
//  CHECK-NEXT:   %[[Y:.+]] = pd_op.transpose %[[B]] {perm = [0, 3, 1, 2]}
//  CHECK-NEXT:   return %[[Y]]
func.func @nchw(%x: tensor<?x4x7x7xf32>, %v: tensor<8x1x3x3xf32>,
                %w: tensor<6x4x1x1xf32>) -> tensor<?x6x5x5xf32> {
  %0 = pd_op.depthwise_conv2d %x, %v {groups = 4}
      : (tensor<?x4x7x7xf32>, tensor<8x1x3x3xf32>) -> tensor<?x8x5x5xf32>
  %1 = pd_op.conv2d %0, %w {groups = 2}
      : (tensor<?x8x5x5xf32>, tensor<6x4x1x1xf32>) -> tensor<?x6x5x5xf32>
  return %1 : tensor<?x6x5x5xf32>
}

// -----

// CHECK-LABEL: func @same_padding_of_a_dynamic_height
//       CHECK:   cf.assert {{.*}}has an input of no height
//       CHECK:   %[[TOP:.+]] = affine.apply {{.*}}
//       CHECK:   %[[EMPTY:.+]] = tensor.empty(%{{.+}}) : tensor<1x?x4x8xf32>
//       CHECK:   onednn.convolution
//  CHECK-SAME:     strides [2, 2] dilations [1, 1] groups 1 outs(%[[EMPTY]] :
func.func @same_padding_of_a_dynamic_height(
    %x: tensor<1x?x8x3xf32>, %w: tensor<8x3x3x3xf32>) -> tensor<1x?x4x8xf32> {
  %0 = pd_op.conv2d %x, %w {data_format = "NHWC", strides = [2, 2],
                            dilations = [2, 2], padding_algorithm = "SAME"}
      : (tensor<1x?x8x3xf32>, tensor<8x3x3x3xf32>) -> tensor<1x?x4x8xf32>
  return %0 : tensor<1x?x4x8xf32>
}

// -----

// Output padding takes back what is cropped, and then extends the result.

// CHECK-LABEL: func @transposed
//   CHECK-DAG:   %[[MINUS:.+]] = arith.constant -1 : index
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0 : index
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1 : index
//       CHECK:   onednn.deconvolution ins(%arg0, %arg1 :
//  CHECK-SAME:     padding [%[[ONE]], %[[ZERO]], %[[ZERO]], %[[MINUS]]]
//  CHECK-SAME:     strides [2, 2] dilations [1, 1] groups 1
//       CHECK:   onednn.deconvolution ins(%arg0, %arg2 :
//  CHECK-SAME:     padding [%[[ZERO]], %[[ZERO]], %[[ZERO]], %[[MINUS]]]
//  CHECK-SAME:     groups 8 outs(%{{.+}} : tensor<1x9x10x8xf32>)
func.func @transposed(%x: tensor<1x4x4x8xf32>, %v: tensor<8x2x3x3xf32>,
                      %w: tensor<8x1x3x3xf32>)
    -> (tensor<1x8x10x2xf32>, tensor<1x9x10x8xf32>) {
  %none = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  %0 = pd_op.conv2d_transpose %x, %v, %none {data_format = "NHWC",
      strides = [2, 2], paddings = [1, 0], output_padding = [1, 1]}
      : (tensor<1x4x4x8xf32>, tensor<8x2x3x3xf32>, tensor<0xi64>)
      -> tensor<1x8x10x2xf32>
  %size = pd_op.full_int_array {value = [9, 10], dtype = i64} : tensor<2xi64>
  %1 = pd_op.depthwise_conv2d_transpose %x, %w, %size {data_format = "NHWC",
      strides = [2, 2], groups = 8}
      : (tensor<1x4x4x8xf32>, tensor<8x1x3x3xf32>, tensor<2xi64>)
      -> tensor<1x9x10x8xf32>
  return %0, %1 : tensor<1x8x10x2xf32>, tensor<1x9x10x8xf32>
}

// -----

// Nothing is checked, refined or removed.

// CHECK-LABEL: func @nothing_to_convert
//  CHECK-NEXT:   pd_op.relu
//  CHECK-NEXT:   pd_op.conv2d {{.*}} -> tensor<?x?x?x?xf64>
//  CHECK-NEXT:   return
func.func @nothing_to_convert(%x: tensor<?x3x?x?xf64>, %w: tensor<8x3x3x3xf64>)
    -> tensor<?x?x?x?xf64> {
  %unused = pd_op.relu %x : (tensor<?x3x?x?xf64>) -> tensor<?x3x?x?xf64>
  %0 = pd_op.conv2d %x, %w
      : (tensor<?x3x?x?xf64>, tensor<8x3x3x3xf64>) -> tensor<?x?x?x?xf64>
  return %0 : tensor<?x?x?x?xf64>
}

// CHECK: func private @declaration
func.func private @declaration(tensor<?xf32>)
