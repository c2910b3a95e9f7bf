// RUN: pd-opt %s --split-input-file --verify-diagnostics

!whole = memref<1x9x8xf32>
!front = memref<1x9x4xf32, strided<[72, 8, 1]>>
!back = memref<1x9x4xf32, strided<[72, 8, 1], offset: 4>>

func.func @disjoint_and_then_overlapping(%n: index, %value: f32, %y: !whole) {
  kernel.group %n x %n by %n start %n {
  ^bb0(%image: index, %images: index, %first: index, %past: index):
    %front = memref.subview %y[0, 0, 0] [1, 9, 4] [1, 1, 1] : !whole to !front
    %back = memref.subview %y[0, 0, 4] [1, 9, 4] [1, 1, 1] : !whole to !back
    // expected-note @+1 {{that band's access is here}}
    kernel.compute "step" outs(%front : !front) {
    ^bb0(%i: index, %j: index, %k: index):
      kernel.yield %value : f32
    }
    kernel.compute "step" outs(%back : !back) {
    ^bb0(%i: index, %j: index, %k: index):
      kernel.yield %value : f32
    }
    // expected-error @+1 {{overwrites what another band may write again with an older value}}
    kernel.compute "step" outs(%y : !whole) {
    ^bb0(%i: index, %j: index, %k: index):
      kernel.yield %value : f32
    }
  }
  return
}

// -----

!whole = memref<1x9x8xf32>

func.func @read_under_another_name(%n: index, %value: f32, %c: i1, %x: !whole) {
  %y = memref.alloc() : !whole
  %either = arith.select %c, %x, %y : !whole
  %z = memref.alloc() : !whole
  kernel.group %n x %n by %n start %n {
  ^bb0(%image: index, %images: index, %first: index, %past: index):
    kernel.compute "step" outs(%z : !whole) {
    ^bb0(%i: index, %j: index, %k: index):
      // expected-note @+1 {{that band's access is here}}
      %0 = memref.load %either[%n, %n, %n] : !whole
      kernel.yield %0 : f32
    }
    // expected-error @+1 {{overwrites what another band may still have to read}}
    kernel.compute "step" outs(%y : !whole) {
    ^bb0(%i: index, %j: index, %k: index):
      kernel.yield %value : f32
    }
  }
  return
}

// -----

func.func @store(%n: index, %x: memref<index>) {
  kernel.group %n x %n by %n start %n {
  ^bb0(%image: index, %images: index, %first: index, %past: index):
    // expected-error @+1 {{is no kernel, so it cannot access a buffer in a group}}
    memref.store %first, %x[] : memref<index>
  }
  return
}

// -----

func.func @arguments(%n: index) {
  // expected-error @+1 {{needs a body that takes 4 indices}}
  kernel.group %n x %n by %n start %n {
  ^bb0(%first: index):
  }
  return
}
