// RUN: pd-opt %s --pd-plan-memory | FileCheck %s --implicit-check-not=memref.alloc

// CHECK-LABEL: func @arena
// CHECK: memref.dim
// CHECK: cf.assert
// CHECK: arith.mului_extended
// The first buffer lives on through its alias.
// CHECK: %[[ARENA:.+]]:2 = rt.arena{{.*}} lifetimes [4, 9, 6, 7]
// CHECK: memref.view %[[ARENA]]#0
// CHECK: memref.view %[[ARENA]]#1
// CHECK: %[[RESULT:.+]] = rt.allocate
// CHECK: memref.view %[[RESULT]]
func.func @arena(%x: memref<?xf32>, %ok: i1) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %first = memref.alloc() : memref<4xf32>
  %alias = memref.cast %first : memref<4xf32> to memref<?xf32>
  %n = memref.dim %x, %c0 : memref<?xf32>
  cf.assert %ok, "checked before anything is allocated"
  %second = memref.alloc(%n) : memref<?xf32>
  memref.copy %x, %second : memref<?xf32> to memref<?xf32>
  memref.copy %second, %alias : memref<?xf32> to memref<?xf32>
  %result = memref.alloc() : memref<4xf32>
  memref.copy %alias, %result : memref<?xf32> to memref<4xf32>
  return %result : memref<4xf32>
}

// CHECK-LABEL: func @size_from_data
// CHECK-NOT: rt.arena
// CHECK: memref.load
// CHECK: rt.allocate
func.func @size_from_data(%size: memref<index>) {
  %n = memref.load %size[] : memref<index>
  %0 = memref.alloc(%n) : memref<?xf32>
  return
}

// CHECK-LABEL: func @loop
// CHECK: rt.invoke "pdrtEnterLoop"
// CHECK: } do {
// CHECK: rt.arena
// CHECK: %[[BYTES:.+]] = rt.allocate
// CHECK: %[[NEXT:.+]] = memref.view %[[BYTES]]
// CHECK: rt.invoke "pdrtEndIteration" [1]{{ ?}}(%[[NEXT]] :
// CHECK: rt.invoke "pdrtLeaveLoop"
func.func @loop(%x: memref<?xf32>, %n: index, %more: i1) {
  %0 = scf.while (%y = %x) : (memref<?xf32>) -> memref<?xf32> {
    scf.condition(%more) %y : memref<?xf32>
  } do {
  ^bb0(%y: memref<?xf32>):
    %temporary = memref.alloc(%n) : memref<?xf32>
    %next = memref.alloc(%n) : memref<?xf32>
    memref.copy %temporary, %next : memref<?xf32> to memref<?xf32>
    scf.yield %next : memref<?xf32>
  }
  return
}

// A call can be stopped in the model's own loop, but not in that of a kernel.

// CHECK-LABEL: @may_never_end
// CHECK: rt.invoke "pdrtEndIteration"
func.func @may_never_end(%again: i1) {
  scf.while : () -> () {
    scf.condition(%again)
  } do {
    scf.yield
  }
  return
}

// CHECK-LABEL: @search
// CHECK-NOT: rt.invoke
func.func @search(%count: index, %again: i1) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.while (%next = %zero) : (index) -> index {
    %isLeft = arith.cmpi slt, %next, %count : index
    %goesOn = arith.andi %again, %isLeft : i1
    scf.condition(%goesOn) %next : index
  } do {
  ^bb0(%item: index):
    %next = arith.addi %item, %one : index
    scf.yield %next : index
  }
  return
}

// CHECK-LABEL: @kernel_with_a_loop
// CHECK-NOT: rt.invoke
func.func private @kernel_with_a_loop(%again: i1) {
  scf.while : () -> () {
    scf.condition(%again)
  } do {
    scf.yield
  }
  return
}
