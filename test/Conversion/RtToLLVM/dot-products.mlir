// DEFINE: %{cpu} = znver3
// DEFINE: %{compile} = pd-opt %s --convert-rt-to-llvm="standalone cpu=%{cpu}" \
// DEFINE:   | mlir-translate --mlir-to-llvmir | llc -mattr=+fast-dpwssd
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,AVX2
// REDEFINE: %{cpu} = alderlake
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,VNNI
// REDEFINE: %{cpu} = znver4
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,VNNI,WIDE

// CHECK-LABEL: pairs:
// AVX2: vpmaddwd {{.*}}ymm
// VNNI: vpdpwssd {{.*}}ymm
func.func @pairs(%a: vector<6xi32>, %b: vector<6xi32>, %sum: vector<6xi32>) -> vector<6xi32> {
  %0 = kernel.dot %a, %b, %sum {parts = 2} : vector<6xi32>
  return %0 : vector<6xi32>
}

// The instruction's unsigned bytes are its second operand from the end.
// CHECK-LABEL: bytes:
// AVX2-NOT: vpdpbusd
// VNNI: vpdpbusd %ymm2, %ymm1, %ymm0
func.func @bytes(%sum: vector<8xi32>, %a: vector<8xi32>, %b: vector<8xi32>) -> vector<8xi32> {
  %0 = kernel.dot %a, %b, %sum {parts = 4} : vector<8xi32>
  return %0 : vector<8xi32>
}

// CHECK-LABEL: wide:
// WIDE: vpdpwssd {{.*}}zmm
func.func @wide(%a: vector<16xi32>, %b: vector<16xi32>, %sum: vector<16xi32>) -> vector<16xi32> {
  %0 = kernel.dot %a, %b, %sum {parts = 2} : vector<16xi32>
  return %0 : vector<16xi32>
}
