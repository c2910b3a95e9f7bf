// Batch norm is decomposed into ops that would broadcast a single channel.
// RUN: pd-opt %s --pd-cpu-pipeline | FileCheck %s

// CHECK: 'batch_norm' op needs an item of 'mean' for each channel
func.func @model(%x: tensor<?x?xf32>, %statistics: tensor<4xf32>) -> tensor<?x?xf32> {
  %0:6 = pd_op.batch_norm %x, %statistics, %statistics {is_test = true}
      : (tensor<?x?xf32>, tensor<4xf32>, tensor<4xf32>)
      -> (tensor<?x?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xui8>)
  return %0#0 : tensor<?x?xf32>
}
