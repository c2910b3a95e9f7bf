// RUN: pd-opt %s --split-input-file --canonicalize | FileCheck %s

!pair = tensor<2xf32>

// CHECK-LABEL: func @arithmetic
//   CHECK-DAG:   %[[SUM:.+]] = pd_op.constant dense<[6.000000e+00, 1.100000e+01]>
//   CHECK-DAG:   %[[DIFFERENCE:.+]] = pd_op.constant dense<[2.000000e+00, 7.000000e+00]>
//   CHECK-DAG:   %[[PRODUCT:.+]] = pd_op.constant dense<[8.000000e+00, 1.800000e+01]>
//   CHECK-DAG:   %[[QUOTIENT:.+]] = pd_op.constant dense<[2.000000e+00, 4.500000e+00]>
//   CHECK-DAG:   %[[ROOT:.+]] = pd_op.constant dense<[2.000000e+00, 3.000000e+00]>
//       CHECK:   return %[[SUM]], %[[DIFFERENCE]], %[[PRODUCT]], %[[QUOTIENT]], %[[ROOT]]
func.func @arithmetic() -> (!pair, !pair, !pair, !pair, !pair) {
  %x = pd_op.parameter "x" dense<[4.0, 9.0]> : !pair
  %y = pd_op.full {shape = [], value = 2.0, dtype = f32} : tensor<f32>
  %0 = pd_op.add %x, %y : (!pair, tensor<f32>) -> !pair
  %1 = pd_op.subtract %x, %y : (!pair, tensor<f32>) -> !pair
  %2 = pd_op.multiply %x, %y : (!pair, tensor<f32>) -> !pair
  %3 = pd_op.divide %x, %y : (!pair, tensor<f32>) -> !pair
  %4 = pd_op.sqrt %x : (!pair) -> !pair
  return %0, %1, %2, %3, %4 : !pair, !pair, !pair, !pair, !pair
}

// -----

!triple = tensor<3xf32>

// CHECK-LABEL: func @extrema_of_nan
//   CHECK-DAG:   %[[MAX:.+]] = pd_op.constant dense<[0x7FC00000, 0x7FC00000, 4.000000e+00]>
//   CHECK-DAG:   %[[MIN:.+]] = pd_op.constant dense<[0x7FC00000, 0x7FC00000, 3.000000e+00]>
//   CHECK-DAG:   %[[FMAX:.+]] = pd_op.constant dense<[2.000000e+00, 1.000000e+00, 4.000000e+00]>
//   CHECK-DAG:   %[[FMIN:.+]] = pd_op.constant dense<[2.000000e+00, 1.000000e+00, 3.000000e+00]>
//       CHECK:   return %[[MAX]], %[[MIN]], %[[FMAX]], %[[FMIN]]
func.func @extrema_of_nan() -> (!triple, !triple, !triple, !triple) {
  %x = pd_op.constant dense<[0x7FC00000, 1.0, 3.0]> : !triple
  %y = pd_op.constant dense<[2.0, 0x7FC00000, 4.0]> : !triple
  %0 = pd_op.maximum %x, %y : (!triple, !triple) -> !triple
  %1 = pd_op.minimum %x, %y : (!triple, !triple) -> !triple
  %2 = pd_op.fmax %x, %y : (!triple, !triple) -> !triple
  %3 = pd_op.fmin %x, %y : (!triple, !triple) -> !triple
  return %0, %1, %2, %3 : !triple, !triple, !triple, !triple
}

// -----

// CHECK-LABEL: func @broadcasts
//   CHECK-DAG:   dense<{{\[}}[1.100000e+01, 1.200000e+01], [2.100000e+01, 2.200000e+01]]> : tensor<2x2xf64>
//   CHECK-DAG:   dense<4.000000e+00> : tensor<99x99xf64>
//       CHECK:   pd_op.add {{.*}} -> tensor<99x2xf64>
func.func @broadcasts() -> (tensor<2x2xf64>, tensor<99x99xf64>, tensor<99x2xf64>) {
  %row = pd_op.constant dense<[1.0, 2.0]> : tensor<2xf64>
  %column = pd_op.constant dense<[[10.0], [20.0]]> : tensor<2x1xf64>
  %wide = pd_op.constant dense<1.0> : tensor<99xf64>
  %tall = pd_op.constant dense<3.0> : tensor<99x1xf64>
  %0 = pd_op.add %row, %column : (tensor<2xf64>, tensor<2x1xf64>) -> tensor<2x2xf64>
  %1 = pd_op.add %wide, %tall : (tensor<99xf64>, tensor<99x1xf64>) -> tensor<99x99xf64>
  // This result would take more room than its operands.
  %2 = pd_op.add %row, %tall : (tensor<2xf64>, tensor<99x1xf64>) -> tensor<99x2xf64>
  return %0, %1, %2 : tensor<2x2xf64>, tensor<99x99xf64>, tensor<99x2xf64>
}

// -----

!v = tensor<?xf32>

// CHECK-LABEL: func @identities
//       CHECK:   %[[HIGHER:.+]] = pd_op.multiply %arg0
//  CHECK-NEXT:   return %arg0, %[[HIGHER]]
func.func @identities(%x: !v) -> (!v, tensor<1x?xf32>) {
  %one = pd_op.constant dense<1.0> : tensor<1xf32>
  %matrix = pd_op.constant dense<1.0> : tensor<1x1xf32>
  %axis = pd_op.full_int_array {value = [0], dtype = i32} : tensor<1xi32>
  %0 = pd_op.multiply %x, %one : (!v, tensor<1xf32>) -> !v
  %1 = pd_op.divide %0, %one : (!v, tensor<1xf32>) -> !v
  %2 = pd_op.cast %1 {dtype = f32} : (!v) -> !v
  %3 = pd_op.transpose %2 {perm = [0]} : (!v) -> !v
  %4 = pd_op.concat [%3], %axis : (!v, tensor<1xi32>) -> !v
  %5 = pd_op.multiply %x, %matrix : (!v, tensor<1x1xf32>) -> tensor<1x?xf32>
  return %4, %5 : !v, tensor<1x?xf32>
}

// -----

// CHECK-LABEL: func @casts
//   CHECK-DAG:   dense<-2> : tensor<2xi32>
//   CHECK-DAG:   dense<true> : tensor<2xi1>
//   CHECK-DAG:   dense<-2.750000e+00> : tensor<2xf16>
//   CHECK-DAG:   dense<7.000000e+00> : tensor<1xf32>
//   CHECK-DAG:   dense<[5.000000e-01, 1.500000e+00]> : tensor<2xf64>
//   CHECK-NOT:   pd_op.cast
func.func @casts()
    -> (tensor<2xi32>, tensor<2xi1>, tensor<2xf16>, tensor<1xf32>, tensor<2xf64>) {
  %splat = pd_op.full {shape = [2], value = -2.75, dtype = f32} : tensor<2xf32>
  %count = pd_op.full_int_array {value = [7], dtype = i64} : tensor<1xi64>
  %list = pd_op.constant dense<[0.5, 1.5]> : tensor<2xf32>
  %0 = pd_op.cast %splat {dtype = i32} : (tensor<2xf32>) -> tensor<2xi32>
  %1 = pd_op.cast %splat {dtype = i1} : (tensor<2xf32>) -> tensor<2xi1>
  %2 = pd_op.cast %splat {dtype = f16} : (tensor<2xf32>) -> tensor<2xf16>
  %3 = pd_op.cast %count {dtype = f32} : (tensor<1xi64>) -> tensor<1xf32>
  %4 = pd_op.cast %list {dtype = f64} : (tensor<2xf32>) -> tensor<2xf64>
  return %0, %1, %2, %3, %4
      : tensor<2xi32>, tensor<2xi1>, tensor<2xf16>, tensor<1xf32>, tensor<2xf64>
}

// -----

// CHECK-LABEL: func @transposes
//       CHECK:   %[[CONSTANT:.+]] = pd_op.constant dense<{{\[}}[1, 4], [2, 5], [3, 6]]>
//  CHECK-NEXT:   %[[MERGED:.+]] = pd_op.transpose %arg0 {perm = [2, 1, 0]}
//  CHECK-NEXT:   return %arg0, %[[MERGED]], %[[CONSTANT]]
func.func @transposes(%x: tensor<?x3x4xf32>)
    -> (tensor<?x3x4xf32>, tensor<4x3x?xf32>, tensor<3x2xi16>) {
  %0 = pd_op.transpose %x {perm = [1, 2, 0]} : (tensor<?x3x4xf32>) -> tensor<3x4x?xf32>
  %1 = pd_op.transpose %0 {perm = [-1, 0, 1]} : (tensor<3x4x?xf32>) -> tensor<?x3x4xf32>
  %2 = pd_op.transpose %0 {perm = [1, 0, 2]} : (tensor<3x4x?xf32>) -> tensor<4x3x?xf32>
  %matrix = pd_op.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %3 = pd_op.transpose %matrix {perm = [1, 0]} : (tensor<2x3xi16>) -> tensor<3x2xi16>
  return %1, %2, %3 : tensor<?x3x4xf32>, tensor<4x3x?xf32>, tensor<3x2xi16>
}

// -----

// CHECK-LABEL: func @shapes
//       CHECK:   %[[JOINED:.+]] = pd_op.constant dense<[2, 3, -1]>
//  CHECK-NEXT:   %[[DYNAMIC:.+]] = pd_op.shape64 %arg1
//  CHECK-NEXT:   return %[[JOINED]], %[[DYNAMIC]]
func.func @shapes(%x: tensor<2x3xf32>, %y: tensor<?xf32>) -> (tensor<3xi64>, tensor<1xi64>) {
  %last = pd_op.full_int_array {value = [-1], dtype = i64} : tensor<1xi64>
  %0 = pd_op.shape64 %x : (tensor<2x3xf32>) -> tensor<2xi64>
  %1 = pd_op.concat [%0, %last], %last
      : (tensor<2xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xi64>
  %2 = pd_op.shape64 %y : (tensor<?xf32>) -> tensor<1xi64>
  return %1, %2 : tensor<3xi64>, tensor<1xi64>
}

// -----

// A reshaped resource shares its data.

// CHECK-LABEL: func @reshapes
//   CHECK-DAG:   %[[W:.+]] = pd_op.constant dense_resource<w> : tensor<2x1xf32>
//   CHECK-DAG:   %[[FLAT:.+]] = pd_op.constant dense<[1, 2]> : tensor<2xi32>
//       CHECK:   return %[[W]], %[[FLAT]], %arg0
func.func @reshapes(%x: tensor<2xf32>) -> (tensor<2x1xf32>, tensor<2xi32>, tensor<2xf32>) {
  %last = pd_op.full_int_array {value = [-1], dtype = i64} : tensor<1xi64>
  %w = pd_op.parameter "w" dense_resource<w> : tensor<2xf32>
  %0 = pd_op.unsqueeze %w, %last : (tensor<2xf32>, tensor<1xi64>) -> tensor<2x1xf32>
  %cube = pd_op.constant dense<[[[1], [2]]]> : tensor<1x2x1xi32>
  %1 = pd_op.squeeze %cube, %last : (tensor<1x2x1xi32>, tensor<1xi64>) -> tensor<1x2xi32>
  %2 = pd_op.flatten %1 : (tensor<1x2xi32>) -> tensor<2xi32>
  %3 = pd_op.reshape %x, %last : (tensor<2xf32>, tensor<1xi64>) -> tensor<2xf32>
  return %0, %2, %3 : tensor<2x1xf32>, tensor<2xi32>, tensor<2xf32>
}

// -----

!pair = tensor<2xf32>

// CHECK-LABEL: func @resources
//       CHECK:   %[[SUM:.+]] = pd_op.constant dense<[2.000000e+00, 4.000000e+00]>
//       CHECK:   %[[UNKNOWN:.+]] = pd_op.add
//  CHECK-NEXT:   return %[[SUM]], %[[UNKNOWN]]
func.func @resources() -> (!pair, !pair) {
  %stored = pd_op.parameter "stored" dense_resource<stored> : !pair
  %elided = pd_op.parameter "elided" dense_resource<__elided__> : !pair
  %0 = pd_op.add %stored, %stored : (!pair, !pair) -> !pair
  %1 = pd_op.add %elided, %elided : (!pair, !pair) -> !pair
  return %0, %1 : !pair, !pair
}

{-#
  dialect_resources: { builtin: { stored: "0x040000000000803F00000040" } }
#-}

// -----

!none = tensor<0x2xf32>

// CHECK-LABEL: func @empty_constants
//  CHECK-NEXT:   %[[EMPTY:.+]] = pd_op.constant dense<{{.*}}> : tensor<2x0xf32>
//  CHECK-NEXT:   return %[[EMPTY]]
func.func @empty_constants() -> tensor<2x0xf32> {
  %x = pd_op.constant dense<> : !none
  %0 = pd_op.add %x, %x : (!none, !none) -> !none
  %1 = pd_op.transpose %0 {perm = [1, 0]} : (!none) -> tensor<2x0xf32>
  return %1 : tensor<2x0xf32>
}

// -----

// CHECK-LABEL: func @a_large_result_is_a_resource
//  CHECK-NEXT:   pd_op.constant dense_resource<[[NAME:.+]]> : tensor<65xi8>
//       CHECK:   [[NAME]]: "0x10000000{{(01)+}}02"
func.func @a_large_result_is_a_resource() -> tensor<65xi8> {
  %x = pd_op.constant dense<[[1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
                             [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
                             [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
                             [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
                             [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]]> : tensor<5x13xi8>
  %0 = pd_op.transpose %x {perm = [1, 0]} : (tensor<5x13xi8>) -> tensor<13x5xi8>
  %1 = pd_op.flatten %0 : (tensor<13x5xi8>) -> tensor<65xi8>
  return %1 : tensor<65xi8>
}

// -----

// CHECK-LABEL: func @squeezed_axes_are_spelled_out
//  CHECK-NEXT:   %[[AXES:.+]] = pd_op.full_int_array {dtype = i64, value = [2, 0]}
//  CHECK-NEXT:   %[[VECTOR:.+]] = pd_op.squeeze %arg0, %[[AXES]]
//  CHECK-NEXT:   return %[[VECTOR]]
func.func @squeezed_axes_are_spelled_out(%x: tensor<1x?x1xf32>) -> tensor<?xf32> {
  %all = pd_op.full_int_array {value = [], dtype = i64} : tensor<0xi64>
  %0 = pd_op.squeeze %x, %all : (tensor<1x?x1xf32>, tensor<0xi64>) -> tensor<?xf32>
  %1 = pd_op.squeeze %0, %all : (tensor<?xf32>, tensor<0xi64>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: func @bytes_to_floats
// CHECK-NEXT: pd_op.constant dense<[-1.280000e+02, 1.270000e+02]>
func.func @bytes_to_floats() -> tensor<2xf32> {
  %0 = pd_op.constant dense<[-128, 127]> : tensor<2xi8>
  %1 = pd_op.cast %0 {dtype = f32} : (tensor<2xi8>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
