// RUN: pd-opt %s --pd-emit-kernels --split-input-file --verify-diagnostics

func.func @on_tensors(%value: f32, %empty: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+1 {{has not been bufferized}}
  %0 = kernel.compute "fill" outs(%empty : tensor<4xf32>) {
  ^bb0(%i: index):
    kernel.yield %value : f32
  } -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @layout(%value: f32, %out: memref<4xf32, strided<[?]>>) {
  // expected-error @+1 {{uses a buffer whose layout is unknown}}
  kernel.compute "fill" outs(%out : memref<4xf32, strided<[?]>>) {
  ^bb0(%i: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @extent(%x: memref<?xf32>, %out: memref<4xindex>) {
  kernel.compute "extent" outs(%out : memref<4xindex>) {
  ^bb0(%i: index):
    // expected-error @+1 {{is not supported inside a kernel}}
    %0 = memref.dim %x, %i : memref<?xf32>
    kernel.yield %0 : index
  }
  return
}

// -----

func.func private @kernel(index, index, f32)
func.func @launch(%n: index) {
  // expected-error @+1 {{needs a function @kernel that takes 'index', 'index', 'index'}}
  rt.launch @kernel tasks %n work %n (%n : index) label "kernel"
  return
}
