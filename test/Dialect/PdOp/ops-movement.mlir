// RUN: pd-opt %s | pd-opt | FileCheck %s
// RUN: pd-opt %s --mlir-print-op-generic | pd-opt | FileCheck %s
// RUN: pd-opt %s --emit-bytecode | pd-opt | FileCheck %s

!n = tensor<i64>
!list = tensor<?xi64>
!v = tensor<?xf32>
!m = tensor<?x?xf32>
!batch = tensor<?x?x?xf32>
!clips = tensor<?x?x?x?xf32>

// CHECK-LABEL: func @creation
func.func @creation(%x: !v, %n: !n) {
  // CHECK-NEXT: pd_op.full_like %arg0, %arg1 {dtype = i64} :
  %0 = pd_op.full_like %x, %n {dtype = i64} : (!v, !n) -> !list
  // CHECK-NEXT: pd_op.full_batch_size_like %arg0 {dtype = f32, shape = [-1], value =
  %1 = pd_op.full_batch_size_like %x {shape = [-1], value = 1.0, dtype = f32} : (!v) -> !v
  // CHECK-NEXT: pd_op.assign_value {dtype = i64, shape = [], values = [3]} : () ->
  %2 = pd_op.assign_value {shape = [], values = [3], dtype = i64} : () -> !n
  // CHECK-NEXT: pd_op.assign_value %arg1 {dtype = i64, shape = [], values = [true]} :
  %3 = pd_op.assign_value %n {shape = [], values = [true], dtype = i64} : (!n) -> !n
  // CHECK-NEXT: pd_op.numel %arg0 :
  %4 = pd_op.numel %x : (!v) -> !n
  return
}

// CHECK-LABEL: func @grid
func.func @grid(%x: !v, %n: !n) {
  // CHECK-NEXT: pd_op.arange %arg1, %arg1, %arg1 {dtype = f32} :
  %0 = pd_op.arange %n, %n, %n {dtype = f32} : (!n, !n, !n) -> !v
  // CHECK-NEXT: pd_op.eye %arg1, %arg1 {dtype = f32} :
  %1 = pd_op.eye %n, %n {dtype = f32} : (!n, !n) -> !m
  // CHECK-NEXT: pd_op.diag %arg0 {offset = -1 : i64} :
  %2 = pd_op.diag %x {offset = -1} : (!v) -> !m
  // CHECK-NEXT: pd_op.meshgrid [%arg0, %arg0] :
  %3:2 = pd_op.meshgrid [%x, %x] : (!v, !v) -> (!m, !m)
  return
}

// CHECK-LABEL: func @indexing
func.func @indexing(%x: !m, %i: !list, %j: tensor<?x?xi32>, %n: !n) {
  // CHECK-NEXT: pd_op.constant
  %axis = pd_op.constant dense<1> : !n
  // CHECK-NEXT: pd_op.gather %arg0, %arg3, %{{.*}} :
  %0 = pd_op.gather %x, %n, %axis : (!m, !n, !n) -> !v
  // CHECK-NEXT: pd_op.take_along_axis %arg0, %arg2 {axis = -1 : i64} :
  %1 = pd_op.take_along_axis %x, %j {axis = -1} : (!m, tensor<?x?xi32>) -> !m
  // CHECK-NEXT: pd_op.index_select %arg0, %arg1 {axis = 1 : i64} :
  %2 = pd_op.index_select %x, %i {axis = 1} : (!m, !list) -> !m
  // CHECK-NEXT: pd_op.index_sample %arg0, %arg2 :
  %3 = pd_op.index_sample %x, %j : (!m, tensor<?x?xi32>) -> !m
  // CHECK-NEXT: pd_op.embedding %arg1, %arg0 {padding_idx = 0 : i64} :
  %4 = pd_op.embedding %i, %x {padding_idx = 0} : (!list, !m) -> !m
  // CHECK-NEXT: pd_op.one_hot %arg1, %arg3 :
  %5 = pd_op.one_hot %i, %n : (!list, !n) -> !m
  return
}

// CHECK-LABEL: func @stacking
func.func @stacking(%x: !v) {
  // CHECK-NEXT: pd_op.stack [%arg0, %arg0] {axis = 1 : i64} :
  %0 = pd_op.stack [%x, %x] {axis = 1} : (!v, !v) -> tensor<?x2xf32>
  // CHECK-NEXT: pd_op.unbind %0 {axis = 1 : i64} :
  %1:2 = pd_op.unbind %0 {axis = 1} : (tensor<?x2xf32>) -> (!v, !v)
  // CHECK-NEXT: pd_op.unstack %arg0 {num = 1 : i64} :
  %2 = pd_op.unstack %x {num = 1} : (!v) -> tensor<f32>
  return
}

// CHECK-LABEL: func @batches
func.func @batches(%m: !m, %b: !batch, %x: !clips) {
  // CHECK-NEXT: pd_op.bmm %arg1, %arg1 :
  %0 = pd_op.bmm %b, %b : (!batch, !batch) -> !batch
  // CHECK-NEXT: pd_op.addmm %arg0, %arg0, %arg0 {beta = 2.000000e+00 : f64} :
  %1 = pd_op.addmm %m, %m, %m {beta = 2.0} : (!m, !m, !m) -> !m
  // CHECK-NEXT: pd_op.baddbmm %arg0, %arg1, %arg1 :
  %2 = pd_op.baddbmm %m, %b, %b : (!m, !batch, !batch) -> !batch
  // CHECK-NEXT: pd_op.temporal_shift %arg2 {data_format = "NHWC", seg_num = 2 : i64} :
  %3 = pd_op.temporal_shift %x {seg_num = 2, data_format = "NHWC"} : (!clips) -> !clips
  return
}
