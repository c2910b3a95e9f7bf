// RUN: pd-opt %s --split-input-file --pd-fold-constants=max-steps=10000 | FileCheck %s
// RUN: pd-opt %s --split-input-file --pd-fold-constants=max-steps=3 | FileCheck %s --check-prefix=LIMITED

// CHECK-LABEL: func @any_ops
// CHECK-NEXT: %[[SUMS:.+]] = pd_op.constant dense<[3.000000e+00, 4.000000e+00]>
// CHECK-NEXT: pd_op.add %arg0, %[[SUMS]]
// LIMITED-LABEL: func @any_ops
// LIMITED: pd_op.cumsum
func.func @any_ops(%x: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %table = pd_op.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %places = pd_op.constant dense<[2, 0]> : tensor<2xi64>
  %axis = pd_op.constant dense<0> : tensor<1xi64>
  %0 = pd_op.gather %table, %places, %axis : (tensor<3xf32>, tensor<2xi64>, tensor<1xi64>) -> tensor<2xf32>
  %1 = pd_op.cumsum %0, %axis : (tensor<2xf32>, tensor<1xi64>) -> tensor<2xf32>
  %2 = pd_op.add %x, %1 : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// -----

// CHECK-LABEL: func @extent_from_data
// CHECK-NEXT: pd_op.constant dense<{{\[}}[0], [2]]> : tensor<2x1xi64>
// CHECK-NEXT: tensor.cast {{.+}} to tensor<?x1xi64>
func.func @extent_from_data() -> tensor<?x1xi64> {
  %mask = pd_op.constant dense<[true, false, true]> : tensor<3xi1>
  %0 = pd_op.nonzero %mask : (tensor<3xi1>) -> tensor<?x1xi64>
  return %0 : tensor<?x1xi64>
}

// -----

// In f32, adding 1 to 2^24 has no effect.
// CHECK-LABEL: func @sums_do_not_drift
// CHECK-NEXT: pd_op.constant dense<0x4B800002>
func.func @sums_do_not_drift() -> tensor<f32> {
  %terms = pd_op.constant dense<[16777216.0, 1.0, 1.0, 1.0, 1.0]> : tensor<5xf32>
  %axis = pd_op.constant dense<0> : tensor<1xi64>
  %0 = pd_op.sum %terms, %axis : (tensor<5xf32>, tensor<1xi64>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: func @left_for_run_time
// CHECK: pd_op.gather
// CHECK: pd_op.bernoulli
// CHECK: pd_op.expand
func.func @left_for_run_time() -> (tensor<1xf32>, tensor<2xf32>, tensor<100000x2xf32>) {
  %table = pd_op.constant dense<[0.25, 0.5]> : tensor<2xf32>
  %axis = pd_op.constant dense<0> : tensor<1xi64>
  %outside = pd_op.constant dense<7> : tensor<1xi64>
  %shape = pd_op.constant dense<[100000, 2]> : tensor<2xi64>
  %0 = pd_op.gather %table, %outside, %axis : (tensor<2xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xf32>
  %1 = pd_op.bernoulli %table : (tensor<2xf32>) -> tensor<2xf32>
  %2 = pd_op.expand %table, %shape : (tensor<2xf32>, tensor<2xi64>) -> tensor<100000x2xf32>
  return %0, %1, %2 : tensor<1xf32>, tensor<2xf32>, tensor<100000x2xf32>
}

// -----

// CHECK-LABEL: func @endless
// CHECK: pd_op.while
func.func @endless() -> tensor<i1> {
  %true = pd_op.constant dense<true> : tensor<i1>
  %0 = pd_op.while %true, %true : (tensor<i1>, tensor<i1>) -> tensor<i1> {
  ^bb0(%again: tensor<i1>):
    pd_op.yield %again, %again : tensor<i1>, tensor<i1>
  }
  return %0 : tensor<i1>
}
