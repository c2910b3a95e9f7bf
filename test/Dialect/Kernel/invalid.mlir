// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @shapes(%value: f32, %out: memref<4x4xf32>, %other: memref<4x5xf32>) {
  // expected-error @+1 {{needs outputs of one shape}}
  kernel.compute "fill" outs(%out, %other : memref<4x4xf32>, memref<4x5xf32>) {
  ^bb0(%i: index, %j: index):
    kernel.yield %value, %value : f32, f32
  }
  return
}

// -----

func.func @indices(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{needs a body that takes 2 indices}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @element(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{needs a body that yields 'f32'}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    kernel.yield %i : index
  }
  return
}

// -----

func.func @rows_along_columns(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{cannot have rows along dimension 1}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) tile <row_dims = [1]> {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @no_rows(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{a tile's counts must be positive}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) tile <rows = 0> {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @odd_lanes(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{a tile's vectors must hold a power of two elements}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) tile <lanes = 6> {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @odd_vectors(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{a tile's vectors must hold a power of two elements}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) tile <vectors = 3, across = true> {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @several_row_dims(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{only scattered rows run through several dimensions}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) tile <row_dims = [0, 1]> {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @wide_stage(%value: f32, %out: memref<4x4xf32>) {
  // expected-error @+1 {{a staged tile is one vector wide}}
  kernel.compute "fill" outs(%out : memref<4x4xf32>) tile <vectors = 2, staged = true> {
  ^bb0(%i: index, %j: index):
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @step(%value: f32, %out: memref<4x4xf32>) {
  kernel.compute "step" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    // expected-error @+1 {{must count indices in steps of 1 inside a kernel}}
    scf.for %k = %i to %j step %i {
    }
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @branch(%value: f32, %out: memref<4x4xf32>, %c: i1) {
  kernel.compute "step" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    // expected-error @+1 {{is no loop, so it cannot have a region in a kernel}}
    scf.if %c {
    }
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @store(%value: f32, %out: memref<4x4xf32>) {
  kernel.compute "step" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    // expected-error @+1 {{has side effects inside a kernel}}
    memref.store %value, %out[%i, %j] : memref<4x4xf32>
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @one_factor(%value: f32, %out: memref<4x4xf32>) {
  kernel.compute "step" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    // expected-error @+1 {{needs a body that yields 'f32', 'f32'}}
    %0 = kernel.contract %k = %i to %j from %value : f32 {
      kernel.yield %value : f32
    }
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @inexact_integers(%value: f32, %out: memref<4x4xf32>, %n: i32) {
  kernel.compute "step" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    // expected-error @+1 {{is always exact on integers}}
    %0 = kernel.contract inexact %k = %i to %j from %n : i32 {
      kernel.yield %n, %n : i32, i32
    }
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @nested(%value: f32, %out: memref<4x4xf32>) {
  kernel.compute "step" outs(%out : memref<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    // expected-error @+1 {{must be an innermost loop}}
    %0 = kernel.contract %k = %i to %j from %value : f32 {
      %1 = kernel.contract %l = %i to %j from %value : f32 {
        kernel.yield %value, %value : f32, f32
      }
      kernel.yield %1, %value : f32, f32
    }
    kernel.yield %value : f32
  }
  return
}

// -----

func.func @outside(%value: f32, %n: index) {
  // expected-error @+1 {{must be inside a kernel}}
  %0 = kernel.contract %k = %n to %n from %value : f32 {
    kernel.yield %value, %value : f32, f32
  }
  return
}

// -----

func.func @attribute(%value: f32) {
  // expected-error @+1 {{cannot have the attribute "kernel.rare"}}
  %0 = arith.negf %value {kernel.rare} : f32
  return
}

// -----

func.func @three_parts(%word: i32) {
  // expected-error @below {{that is 2 or 4}}
  %0 = kernel.dot %word, %word, %word {parts = 3} : i32
  return
}

// -----

func.func @parts_of_floats(%out: memref<f32>, %n: index, %x: f32) {
  kernel.compute "sum" outs(%out : memref<f32>) {
    // expected-error @below {{needs factors of 'i32' to have parts}}
    %sum = kernel.contract %k = %n to %n from %x : f32 {
      kernel.yield %x, %x : f32, f32
    } {parts = 2}
    kernel.yield %sum : f32
  }
  return
}
