// RUN: %draw_weights %s | pd-opt --convert-pd-to-linalg=for-kernels --pd-form-kernels -o %t
// RUN: pd-opt %t --pd-narrow-contractions="cpu=znver3 inexact" | FileCheck %s --check-prefixes=CHECK,ROUNDED,PAIRS
// RUN: pd-opt %t --pd-narrow-contractions=cpu=znver4 | FileCheck %s --check-prefixes=CHECK,KEPT,BYTES
// RUN: pd-opt %t --pd-narrow-contractions="cpu=znver1 inexact" | FileCheck %s --check-prefix=SLOW
// RUN: pd-opt %t --pd-narrow-contractions="cpu=neoverse-n1 inexact" | FileCheck %s --check-prefixes=CHECK,KEPT,SIGNED

!rows = tensor<64x128xf32>
!matrix = tensor<128x128xf32>

// This CPU multiplies integers no faster than floats.
// SLOW-NOT: parts

// Both products use one encoding of the rows.
// CHECK-LABEL: func @trained
// KEPT-NOT: parts
// ROUNDED: kernel.compute "steps of matmul" outs({{.*}} : tensor<64x1xf32>)
// ROUNDED: kernel.compute "integers of matmul" outs({{.*}} : tensor<64x64xi32>)
// ROUNDED: rt.weight {{.*}} -> memref<64x128xi32>
// ROUNDED: rt.weight {{.*}} -> memref<1x128xf32>
// ROUNDED: kernel.contract inexact {{.*}} : i32
// ROUNDED: } {parts = 2 : i64}
// ROUNDED-NOT: "steps of
// ROUNDED: } {parts = 2 : i64}
func.func @trained(%x: !rows) -> (!rows, !rows) {
  %w = pd_op.constant dense<DRAWN> : tensor<128x128xf32>
  %0 = pd_op.matmul %x, %w : (!rows, !matrix) -> !rows
  %1 = pd_op.matmul %x, %w {transpose_y = true} : (!rows, !matrix) -> !rows
  return %0, %1 : !rows, !rows
}

// Such a sum can be exact, and nothing is known of the input.
// CHECK-LABEL: func @whole_weights
// CHECK-NOT: parts
func.func @whole_weights(%x: !rows) -> !rows {
  %w = pd_op.constant dense<BYTES> : tensor<128x128xf32>
  %0 = pd_op.matmul %x, %w : (!rows, !matrix) -> !rows
  return %0 : !rows
}

// CHECK-LABEL: func @bytes
// CHECK-NOT: math.sqrt
// PAIRS: } {parts = 2 : i64}
// BYTES: rt.weight {{.*}} -> memref<1x128xi32>
// BYTES: } {parts = 4 : i64}
// SIGNED-NOT: memref<1x128xi32>
// SIGNED: } {parts = 4 : i64, signed_lhs}
func.func @bytes(%x: tensor<64x128xi8>) -> !rows {
  %w = pd_op.constant dense<BYTES> : tensor<128x128xf32>
  %0 = pd_op.cast %x {dtype = f32} : (tensor<64x128xi8>) -> !rows
  %1 = pd_op.matmul %0, %w : (!rows, !matrix) -> !rows
  return %1 : !rows
}

// CHECK-LABEL: func @unbounded
// CHECK-NOT: parts
func.func @unbounded(%x: !rows) -> !rows {
  %w = pd_op.constant dense<BYTES> : tensor<128x128xf32>
  %0 = pd_op.rint %x : (!rows) -> !rows
  %1 = pd_op.matmul %0, %w : (!rows, !matrix) -> !rows
  return %1 : !rows
}

// Encoding the rows would take longer than it saves.
// CHECK-LABEL: func @few_columns
// CHECK-NOT: parts
func.func @few_columns(%x: !rows) -> tensor<64x8xf32> {
  %w = pd_op.constant dense<DRAWN> : tensor<128x8xf32>
  %0 = pd_op.matmul %x, %w : (!rows, tensor<128x8xf32>) -> tensor<64x8xf32>
  return %0 : tensor<64x8xf32>
}
