// RUN: pd-opt %s --pd-cpu-pipeline="backend=linalg standalone" | not %run 2>&1 | FileCheck %s

// The two best boxes that do not overlap, and their scores written into a table.
func.func @model(%boxes: tensor<1x3x4xf32>, %scores: tensor<1x1x3xf32>, %table: tensor<?xf32>)
    -> tensor<?xf32> {
  %0:3 = pd_op.multiclass_nms3 %boxes, %scores
      {score_threshold = 0.1, nms_top_k = -1, keep_top_k = 2, background_label = -1}
      : (tensor<1x3x4xf32>, tensor<1x1x3xf32>) -> (tensor<?x6xf32>, tensor<?x1xi32>, tensor<1xi32>)
  %axis = pd_op.constant dense<1> : tensor<1xi64>
  %column = pd_op.constant dense<1> : tensor<i64>
  %kept = pd_op.gather %0#0, %column, %axis
      : (tensor<?x6xf32>, tensor<i64>, tensor<1xi64>) -> tensor<?xf32>
  %1 = pd_op.scatter %table, %0#1, %kept
      : (tensor<?xf32>, tensor<?x1xi32>, tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func private @printMemrefF32(tensor<*xf32>) attributes {llvm.emit_c_interface}

func.func @main() {
  %boxes = arith.constant dense<[[[0.0, 0.0, 4.0, 4.0], [0.0, 0.0, 4.0, 5.0], [6.0, 6.0, 9.0, 9.0]]]>
      : tensor<1x3x4xf32>
  %scores = arith.constant dense<[[[0.5, 0.75, 0.25]]]> : tensor<1x1x3xf32>
  %three = arith.constant dense<0.0> : tensor<3xf32>
  %table = tensor.cast %three : tensor<3xf32> to tensor<?xf32>
  %y = call @model(%boxes, %scores, %table)
      : (tensor<1x3x4xf32>, tensor<1x1x3xf32>, tensor<?xf32>) -> tensor<?xf32>
  %any = tensor.cast %y : tensor<?xf32> to tensor<*xf32>
  // CHECK: [0, 0.75, 0.25]
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()

  %two = arith.constant dense<0.0> : tensor<2xf32>
  %short = tensor.cast %two : tensor<2xf32> to tensor<?xf32>
  // CHECK: 'scatter' op has an index that is out of range
  %z = call @model(%boxes, %scores, %short)
      : (tensor<1x3x4xf32>, tensor<1x1x3xf32>, tensor<?xf32>) -> tensor<?xf32>
  return
}
