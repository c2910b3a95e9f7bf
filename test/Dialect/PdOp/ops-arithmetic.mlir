// RUN: pd-opt %s | pd-opt | FileCheck %s
// RUN: pd-opt %s --mlir-print-op-generic | pd-opt | FileCheck %s
// RUN: pd-opt %s --emit-bytecode | pd-opt | FileCheck %s

!v = tensor<?xf32>
!mask = tensor<?xi1>
!scalar = tensor<f32>
!m = tensor<?x?xf32>

// CHECK-LABEL: func @activation
func.func @activation(%x: !v) {
  // CHECK-NEXT: pd_op.relu6 %arg0 :
  %0 = pd_op.relu6 %x : (!v) -> !v
  // CHECK-NEXT: pd_op.softsign %arg0 :
  %1 = pd_op.softsign %x : (!v) -> !v
  // CHECK-NEXT: pd_op.silu %arg0 :
  %2 = pd_op.silu %x : (!v) -> !v
  // CHECK-NEXT: pd_op.swish %arg0 :
  %3 = pd_op.swish %x : (!v) -> !v
  // CHECK-NEXT: pd_op.swiglu %arg0 :
  %4 = pd_op.swiglu %x : (!v) -> !v
  // CHECK-NEXT: pd_op.swiglu %arg0, %arg0 :
  %5 = pd_op.swiglu %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.leaky_relu %arg0 {negative_slope = 5.000000e-01 : f64} :
  %6 = pd_op.leaky_relu %x {negative_slope = 5.000000e-01 : f64} : (!v) -> !v
  // CHECK-NEXT: pd_op.elu %arg0 {alpha = 2.000000e+00 : f64} :
  %7 = pd_op.elu %x {alpha = 2.000000e+00 : f64} : (!v) -> !v
  // CHECK-NEXT: pd_op.log_softmax %arg0 {axis = 0 : i64} :
  %8 = pd_op.log_softmax %x {axis = 0 : i64} : (!v) -> !v
  return
}

// CHECK-LABEL: func @unary
func.func @unary(%x: !v, %s: !scalar, %seed: tensor<1xi32>) {
  // CHECK-NEXT: pd_op.abs %arg0 :
  %0 = pd_op.abs %x : (!v) -> !v
  // CHECK-NEXT: pd_op.log %arg0 :
  %1 = pd_op.log %x : (!v) -> !v
  // CHECK-NEXT: pd_op.log1p %arg0 :
  %2 = pd_op.log1p %x : (!v) -> !v
  // CHECK-NEXT: pd_op.reciprocal %arg0 :
  %3 = pd_op.reciprocal %x : (!v) -> !v
  // CHECK-NEXT: pd_op.square %arg0 :
  %4 = pd_op.square %x : (!v) -> !v
  // CHECK-NEXT: pd_op.assign %arg0 :
  %5 = pd_op.assign %x : (!v) -> !v
  // CHECK-NEXT: pd_op.clip %arg0, %arg1, %arg1 :
  %6 = pd_op.clip %x, %s, %s : (!v, !scalar, !scalar) -> !v
  // CHECK-NEXT: pd_op.dropout %arg0, %arg1 {mode = "upscale_in_train"} :
  %7:2 = pd_op.dropout %x, %s {mode = "upscale_in_train"}
      : (!v, !scalar) -> (!v, tensor<?xui8>)
  // CHECK-NEXT: pd_op.dropout %arg0 seed %arg2, %arg1 :
  %8:2 = pd_op.dropout %x seed %seed, %s
      : (!v, tensor<1xi32>, !scalar) -> (!v, tensor<?xui8>)
  return
}

// CHECK-LABEL: func @binary
func.func @binary(%x: !v) {
  // CHECK-NEXT: pd_op.elementwise_pow %arg0, %arg0 :
  %0 = pd_op.elementwise_pow %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.floor_divide %arg0, %arg0 :
  %1 = pd_op.floor_divide %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.remainder %arg0, %arg0 :
  %2 = pd_op.remainder %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.heaviside %arg0, %arg0 :
  %3 = pd_op.heaviside %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.add_n %arg0, %arg0 :
  %4 = pd_op.add_n %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.lerp %arg0, %arg0, %arg0 :
  %5 = pd_op.lerp %x, %x, %x : (!v, !v, !v) -> !v
  return
}

// CHECK-LABEL: func @comparison
func.func @comparison(%x: !v, %mask: !mask) {
  // CHECK-NEXT: pd_op.equal %arg0, %arg0 :
  %0 = pd_op.equal %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.not_equal %arg0, %arg0 :
  %1 = pd_op.not_equal %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.less_than %arg0, %arg0 :
  %2 = pd_op.less_than %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.less_equal %arg0, %arg0 :
  %3 = pd_op.less_equal %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.greater_than %arg0, %arg0 :
  %4 = pd_op.greater_than %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.greater_equal %arg0, %arg0 :
  %5 = pd_op.greater_equal %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.logical_and %arg0, %arg0 :
  %6 = pd_op.logical_and %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.logical_or %arg0, %arg0 :
  %7 = pd_op.logical_or %x, %x : (!v, !v) -> !mask
  // CHECK-NEXT: pd_op.logical_not %arg1 :
  %8 = pd_op.logical_not %mask : (!mask) -> !mask
  // CHECK-NEXT: pd_op.where %arg1, %arg0, %arg0 :
  %9 = pd_op.where %mask, %x, %x : (!mask, !v, !v) -> !v
  return
}

// CHECK-LABEL: func @loss
func.func @loss(%x: !v) {
  // CHECK-NEXT: pd_op.bce_loss %arg0, %arg0 :
  %0 = pd_op.bce_loss %x, %x : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.log_loss %arg0, %arg0 {epsilon = 5.000000e-01 : f64} :
  %1 = pd_op.log_loss %x, %x {epsilon = 5.000000e-01 : f64} : (!v, !v) -> !v
  // CHECK-NEXT: pd_op.huber_loss %arg0, %arg0 {delta = 2.000000e+00 : f64} :
  %2:2 = pd_op.huber_loss %x, %x {delta = 2.000000e+00 : f64} : (!v, !v) -> (!v, !v)
  // CHECK-NEXT: pd_op.kldiv_loss %arg0, %arg0 {log_target = true, reduction = "sum"} :
  %3 = pd_op.kldiv_loss %x, %x {log_target = true, reduction = "sum"}
      : (!v, !v) -> !scalar
  // CHECK-NEXT: pd_op.sigmoid_cross_entropy_with_logits %arg0, %arg0, %arg0 {normalize = true} :
  %4 = pd_op.sigmoid_cross_entropy_with_logits %x, %x, %x {normalize = true}
      : (!v, !v, !v) -> !v
  return
}

// CHECK-LABEL: func @reduction
func.func @reduction(%x: !m) {
  // CHECK-NEXT: pd_op.any %arg0 {axis = [1]} :
  %0 = pd_op.any %x {axis = [1]} : (!m) -> !mask
  // CHECK-NEXT: pd_op.mean_all %arg0 :
  %1 = pd_op.mean_all %x : (!m) -> !scalar
  // CHECK-NEXT: pd_op.p_norm %arg0 {keepdim = true, porder = 3.000000e+00 : f64} :
  %2 = pd_op.p_norm %x {keepdim = true, porder = 3.000000e+00 : f64}
      : (!m) -> tensor<?x1xf32>
  // CHECK-NEXT: pd_op.squared_l2_norm %arg0 :
  %3 = pd_op.squared_l2_norm %x : (!m) -> tensor<1xf32>
  return
}

// CHECK-LABEL: func @normalization
func.func @normalization(%x: !m, %w: !v) {
  // CHECK-NEXT: pd_op.layer_norm %arg0 scale %arg1 bias %arg1 :
  %0:3 = pd_op.layer_norm %x scale %w bias %w : (!m, !v, !v) -> (!m, !v, !v)
  // CHECK-NEXT: pd_op.group_norm %arg0 bias %arg1 {data_format = "NHWC", groups = 2 : i64} :
  %1:3 = pd_op.group_norm %x bias %w {data_format = "NHWC", groups = 2 : i64}
      : (!m, !v) -> (!m, tensor<?x2xf32>, tensor<?x2xf32>)
  // CHECK-NEXT: pd_op.instance_norm %arg0 scale %arg1 :
  %2:3 = pd_op.instance_norm %x scale %w : (!m, !v) -> (!m, !v, !v)
  return
}
