// RUN: pd-opt %s --pd-check-bands --split-input-file --verify-diagnostics

#each = affine_map<(n, y, c) -> (n, y, c)>
#kernel = {indexing_maps = [#each], iterator_types = ["parallel", "parallel", "parallel"]}
!whole = memref<1x9x8xf32>
!front = memref<1x9x4xf32, strided<[72, 8, 1]>>
!back = memref<1x9x4xf32, strided<[72, 8, 1], offset: 4>>

func.func @disjoint_and_then_overlapping(%n: index, %value: f32, %y: !whole) {
  rt.bands %n x %n by %n start %n {
    %front = memref.subview %y[0, 0, 0] [1, 9, 4] [1, 1, 1] : !whole to !front
    %back = memref.subview %y[0, 0, 4] [1, 9, 4] [1, 1, 1] : !whole to !back
    // expected-note @+1 {{that band's access is here}}
    linalg.generic #kernel outs(%front : !front) {
    ^bb0(%old: f32):
      linalg.yield %value : f32
    }
    linalg.generic #kernel outs(%back : !back) {
    ^bb0(%old: f32):
      linalg.yield %value : f32
    }
    // expected-error @+1 {{overwrites what another band may write again with an older value}}
    linalg.generic #kernel outs(%y : !whole) {
    ^bb0(%old: f32):
      linalg.yield %value : f32
    }
  }
  return
}

// -----

#each = affine_map<(n, y, c) -> (n, y, c)>
#kernel = {indexing_maps = [#each], iterator_types = ["parallel", "parallel", "parallel"]}
!whole = memref<1x9x8xf32>

func.func @read_under_another_name(%n: index, %value: f32, %c: i1, %x: !whole) {
  %y = memref.alloc() : !whole
  %either = arith.select %c, %x, %y : !whole
  %z = memref.alloc() : !whole
  rt.bands %n x %n by %n start %n {
    linalg.generic #kernel outs(%z : !whole) {
    ^bb0(%old: f32):
      // expected-note @+1 {{that band's access is here}}
      %0 = memref.load %either[%n, %n, %n] : !whole
      linalg.yield %0 : f32
    }
    // expected-error @+1 {{overwrites what another band may still have to read}}
    linalg.generic #kernel outs(%y : !whole) {
    ^bb0(%old: f32):
      linalg.yield %value : f32
    }
  }
  return
}
