// RUN: pd-opt %s --convert-rt-to-llvm | FileCheck %s --check-prefixes=CHECK,HOSTED --implicit-check-not=abort
// RUN: pd-opt %s --convert-rt-to-llvm="standalone cpu=haswell" \
// RUN:   | FileCheck %s --check-prefixes=CHECK,STANDALONE --implicit-check-not=abort

// HOSTED: module attributes {rt.weights = [dense<[1, 2]> : tensor<2xi8>]}
// CHECK: llvm.func internal @kernel(%{{[^:]+}}: !llvm.ptr, %{{[^:]+}}: i64, %{{[^:]+}}: i64)
func.func private @kernel(%begin: index, %end: index, %weight: memref<?xi8>) {
  return
}

// HOSTED: llvm.func @model(%{{[^:]+}}: !llvm.ptr) {
// HOSTED: llvm.call @pdrtInput
// STANDALONE: llvm.func @model({{.*}}) -> !llvm.struct<{{.*}}target_cpu = "haswell"
// STANDALONE: llvm.call @pdrtBeginStandalone
// CHECK: llvm.cond_br
// CHECK: llvm.call @pdrtLaunch
// HOSTED: llvm.call @pdrtOutput
// STANDALONE: llvm.call @pdrtEndStandalone
// CHECK: llvm.call @pdrtFail
// STANDALONE: llvm.mlir.global private constant @weight{{.*}}(dense<[1, 2]> : tensor<2xi8>)
// CHECK: "must not be empty\00"
func.func @model(%x: memref<?xf32>) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %ok = arith.cmpi ne, %n, %c0 : index
  cf.assert %ok, "must not be empty"
  %weight = rt.weight dense<[1, 2]> : tensor<2xi8> -> memref<2xi8>
  rt.launch @kernel tasks %n work %n (%weight : memref<2xi8>) label "kernel"
  return %x : memref<?xf32>
}
