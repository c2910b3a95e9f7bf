// DEFINE: %{cpu} = armv8-a
// DEFINE: %{compile} = pd-opt %s --convert-rt-to-llvm="standalone cpu=%{cpu}" \
// DEFINE:   | mlir-translate --mlir-to-llvmir | llc -mtriple=aarch64
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,PLAIN
// REDEFINE: %{cpu} = neoverse-n1
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,DOT

!words = vector<4xi32>

// CHECK-LABEL: pairs:
// CHECK-DAG: smlal v0.4s, {{.*}}, v1.h[6]
// CHECK-DAG: smlal v0.4s, {{.*}}, v1.h[7]
func.func @pairs(%sum: !words, %a: !words, %b: !words) -> !words {
  %word = vector.extract %a[3] : i32 from !words
  %words = vector.splat %word : !words
  %0 = kernel.dot %words, %b, %sum {parts = 2} : !words
  return %0 : !words
}

// CHECK-LABEL: bytes:
// PLAIN-NOT: sdot
// DOT: sdot v0.4s, v2.16b, v1.4b[3]
func.func @bytes(%sum: !words, %a: !words, %b: !words) -> !words {
  %word = vector.extract %a[3] : i32 from !words
  %words = vector.splat %word : !words
  %0 = kernel.dot %words, %b, %sum {parts = 4, signed_lhs} : !words
  return %0 : !words
}

// CHECK-LABEL: without_sign:
// CHECK-NOT: sdot
func.func @without_sign(%sum: !words, %a: !words, %b: !words) -> !words {
  %0 = kernel.dot %a, %b, %sum {parts = 4} : !words
  return %0 : !words
}
