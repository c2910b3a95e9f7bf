// RUN: pd-opt %s --convert-rt-to-llvm --split-input-file --verify-diagnostics

// expected-error @+1 {{an entry point must take and return only ranked tensors}}
func.func @scalar(%x: f32) -> f32 {
  return %x : f32
}

// -----

func.func private @helper()
func.func @model() {
  // expected-error @+1 {{calls must be inlined, unless the module is standalone}}
  call @helper() : () -> ()
  return
}

// -----

func.func @window(%x: memref<?xf32>) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{'rt.window' op must be in the function of a band}}
  %0:2 = rt.window %zero to %zero of %zero : memref<?xi8>
  return
}
