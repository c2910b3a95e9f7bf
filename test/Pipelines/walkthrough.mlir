// The model that docs/architecture.md follows. Each stage runs in a process of
// its own, on the text that the one before has printed.

// RUN: %draw_weights %s > %t.model
// RUN: pd-opt %t.model --pd-assert-shapes --pd-graph-pipeline > %t.graph
// RUN: pd-opt %t.graph --convert-pd-to-linalg=for-kernels > %t.linalg
// RUN: pd-opt %t.linalg --pd-algebra-pipeline=cpu=x86-64-v3 > %t.algebra
// RUN: pd-opt %t.algebra --pd-fusion-pipeline > %t.fusion
// RUN: pd-opt %t.fusion --pd-buffers-pipeline > %t.buffers
// RUN: pd-opt %t.buffers --pd-bands-pipeline=cpu=x86-64-v3 > %t.bands
// RUN: pd-opt %t.bands --pd-schedule-pipeline=cpu=x86-64-v3 > %t.schedule
// RUN: pd-opt %t.schedule --pd-emit-pipeline > %t.emit
// RUN: pd-opt %t.emit --pd-memory-pipeline > %t.memory
// RUN: FileCheck %s --check-prefix=SCHEDULE < %t.schedule
// RUN: FileCheck %s --check-prefix=MEMORY < %t.memory

// SCHEDULE: kernel.group
// SCHEDULE: kernel.compute "transpose" {{.*}} tile
// SCHEDULE: kernel.compute "conv2d" {{.*}} tile <lanes = 8, vectors = 2, rows = 6,
// SCHEDULE: kernel.contract inexact
// SCHEDULE: kernel.compute "depthwise_conv2d" {{.*}} tile <lanes = 8, rows = 8,

// MEMORY: rt.arena
// MEMORY: rt.launch_bands
// MEMORY: rt.allocate
// MEMORY: math.fma {{.*}} : vector<8xf32>

func.func @model(%x: tensor<?x8x?x?xf32>) -> tensor<?x16x?x?xf32> {
  %mix = pd_op.constant dense<DRAWN> : tensor<16x8x1x1xf32>
  %window = pd_op.constant dense<DRAWN> : tensor<16x1x3x3xf32>
  %0 = pd_op.conv2d %x, %mix : (tensor<?x8x?x?xf32>, tensor<16x8x1x1xf32>) -> tensor<?x16x?x?xf32>
  %1 = pd_op.relu %0 : (tensor<?x16x?x?xf32>) -> tensor<?x16x?x?xf32>
  %2 = pd_op.depthwise_conv2d %1, %window {groups = 16}
      : (tensor<?x16x?x?xf32>, tensor<16x1x3x3xf32>) -> tensor<?x16x?x?xf32>
  return %2 : tensor<?x16x?x?xf32>
}
