// RUN: pd-opt %s --pd-infer-symbolic-shapes --mlir-print-local-scope | FileCheck %s
// RUN: pd-opt %s --pd-infer-symbolic-shapes=annotate=false \
// RUN:   | FileCheck %s --check-prefix=PLAIN --implicit-check-not=pd_op.shapes

// CHECK-LABEL: @stated_facts
// CHECK: #pd_op.shape<()[s0, s1, s2] -> (s0, 8, s1 floordiv 2, (s2 + 1) floordiv 2), ["N", "H", "x[3]"]>
func.func @stated_facts(%x: tensor<?x3x?x?xf32> {pd_op.name = "x", pd_op.dims = [
      #pd_op.dim<name = "N">, #pd_op.dim<>, #pd_op.dim<name = "H", multiple_of = 32>, #pd_op.dim<>]},
    %w: tensor<8x3x3x3xf32>) -> tensor<?x8x?x?xf32> {
  %0 = pd_op.conv2d %x, %w {strides = [2, 2], paddings = [1, 1]}
      : (tensor<?x3x?x?xf32>, tensor<8x3x3x3xf32>) -> tensor<?x8x?x?xf32>
  return %0 : tensor<?x8x?x?xf32>
}

// CHECK-LABEL: @symbols_keep_their_order
// CHECK: pd_op.transpose {{.*}}#pd_op.shape<()[s0, s1] -> (s1, s0), ["arg0[0]", "arg0[1]"]>
// CHECK: pd_op.flatten {{.*}}#pd_op.shape<()[s0, s1] -> (s0 * s1), ["arg0[0]", "arg0[1]"]>
func.func @symbols_keep_their_order(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %0 = pd_op.transpose %x {perm = [1, 0]} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = pd_op.flatten %0 : (tensor<?x?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @broadcast_is_a_symbol
// CHECK: #pd_op.shape<()[s0] -> (s0), ["broadcast(arg0[0], arg1[0])"]>
func.func @broadcast_is_a_symbol(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = pd_op.add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// PLAIN-LABEL: @refines_types
// PLAIN: %[[RESHAPED:.*]] = pd_op.reshape {{.*}} -> tensor<?x6xf32>
// PLAIN: %[[CAST:.*]] = tensor.cast %[[RESHAPED]] : tensor<?x6xf32> to tensor<?x?xf32>
// PLAIN: return %[[CAST]]
func.func @refines_types(%x: tensor<?x2x3xf32>) -> tensor<?x?xf32> {
  %shape = pd_op.full_int_array {value = [0, -1], dtype = i64} : tensor<2xi64>
  %0 = pd_op.reshape %x, %shape : (tensor<?x2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func private @declaration(tensor<?xf32>)
