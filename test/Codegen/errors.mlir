// RUN: pd-opt %s --pd-emit-kernels --split-input-file --verify-diagnostics

#all = affine_map<(i) -> (i)>
func.func @has_inputs(%x: memref<4xf32>, %out: memref<4xf32>) {
  // expected-error @+1 {{is not a kernel on buffers}}
  linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%out : memref<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @layout(%value: f32, %out: memref<4xf32, strided<[?]>>) {
  // expected-error @+1 {{uses a buffer whose layout is unknown}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%out : memref<4xf32, strided<[?]>>) {
  ^bb0(%unused: f32):
    linalg.yield %value : f32
  }
  return
}

// -----

func.func @step(%value: f32, %n: index, %out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%out : memref<4xf32>) {
  ^bb0(%unused: f32):
    // expected-error @+1 {{must count indices in steps of 1 inside a kernel}}
    scf.for %k = %n to %n step %n {
    }
    linalg.yield %value : f32
  }
  return
}

// -----

func.func private @next() -> f32
func.func @call(%out: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%out : memref<4xf32>) {
  ^bb0(%unused: f32):
    // expected-error @+1 {{is not supported inside a kernel}}
    %0 = func.call @next() : () -> f32
    linalg.yield %0 : f32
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
