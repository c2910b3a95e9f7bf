// RUN: pd-opt %s --pd-approximate-math | FileCheck %s

// CHECK-LABEL: func @expanded
// CHECK-NOT: math.{{exp|erf|tanh|log}}
// CHECK: math.fma
// CHECK-NOT: math.{{exp|erf|tanh|log}}
// CHECK: return
func.func @expanded(%x: f32) -> f32 {
  %0 = math.exp %x : f32
  %1 = math.erf %0 : f32
  %2 = math.tanh %1 : f32
  %3 = math.log %2 : f32
  return %3 : f32
}

// CHECK-LABEL: func @left_to_the_library
// CHECK: math.asin
// CHECK: math.exp {{.*}} : f64
func.func @left_to_the_library(%x: f32, %y: f64) -> (f32, f64) {
  %0 = math.asin %x : f32
  %1 = math.exp %y : f64
  return %0, %1 : f32, f64
}

// A NaN fails the comparison: the first keeps it, and the second drops it.
// CHECK-LABEL: func @extrema
// CHECK-SAME: (%[[X:.+]]: f32)
// CHECK: %[[ZERO:.+]] = arith.constant
// CHECK-DAG: arith.select %{{.*}}, %[[ZERO]], %[[X]]
// CHECK-DAG: arith.select %{{.*}}, %[[X]], %[[ZERO]]
func.func @extrema(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.maximumf %x, %zero : f32
  %1 = arith.maxnumf %x, %zero : f32
  return %0, %1 : f32, f32
}

// CHECK-LABEL: func @normal_distribution
// CHECK: math.absf
// CHECK-COUNT-6: math.fma
// CHECK-NOT: math.fma
func.func @normal_distribution(%x: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %0 = math.erf %x : f32
  %1 = arith.mulf %0, %half : f32
  %2 = arith.addf %1, %half : f32
  return %2 : f32
}
