// RUN: pd-opt %s --split-input-file --verify-diagnostics

func.func @nms_coordinates(%a: tensor<3x5xf32>) {
  // expected-error @+1 {{needs 4 coordinates for each box}}
  %0 = pd_op.nms %a
      : (tensor<3x5xf32>) -> tensor<?xi64>
  return
}

// -----

func.func @triangles(%a: tensor<1x5x6xf32>, %b: tensor<1x2x5xf32>) {
  // expected-error @+1 {{needs 4 coordinates for each box}}
  %0:3 = pd_op.multiclass_nms3 %a, %b {score_threshold = 0.1, nms_top_k = 9, keep_top_k = 9}
      : (tensor<1x5x6xf32>, tensor<1x2x5xf32>) -> (tensor<?x6xf32>, tensor<?x1xi32>, tensor<?xi32>)
  return
}

// -----

func.func @no_counts(%a: tensor<5x2x4xf32>, %b: tensor<5x2xf32>) {
  // expected-error @+1 {{needs 'rois_num' with 'scores' of rank 2}}
  %0:3 = pd_op.multiclass_nms3 %a, %b {score_threshold = 0.1, nms_top_k = 9, keep_top_k = 9}
      : (tensor<5x2x4xf32>, tensor<5x2xf32>) -> (tensor<?x6xf32>, tensor<?x1xi32>, tensor<?xi32>)
  return
}

// -----

func.func @other_boxes(%a: tensor<1x5x4xf32>, %b: tensor<1x2x6xf32>) {
  // expected-error @+1 {{needs 'scores' to match 'bboxes'}}
  %0:3 = pd_op.matrix_nms %a, %b {score_threshold = 0.1, nms_top_k = 9, keep_top_k = 9}
      : (tensor<1x5x4xf32>, tensor<1x2x6xf32>) -> (tensor<?x6xf32>, tensor<?x1xi32>, tensor<?xi32>)
  return
}

// -----

func.func @odd_anchors(%a: tensor<1x6x2x2xf32>, %b: tensor<1x2xi32>) {
  // expected-error @+1 {{needs 'anchors' to hold widths and heights}}
  %0:2 = pd_op.yolo_box %a, %b {anchors = [1, 2, 3]}
      : (tensor<1x6x2x2xf32>, tensor<1x2xi32>) -> (tensor<?x?x4xf32>, tensor<?x?x?xf32>)
  return
}

// -----

func.func @no_classes(%a: tensor<1x6x2x2xf32>, %b: tensor<1x2xi32>) {
  // expected-error @+1 {{has a 'class_num' that is out of range}}
  %0:2 = pd_op.yolo_box %a, %b {anchors = [1, 2], class_num = 0}
      : (tensor<1x6x2x2xf32>, tensor<1x2xi32>) -> (tensor<?x?x4xf32>, tensor<?x?x?xf32>)
  return
}

// -----

func.func @yolo_channels(%a: tensor<1x7x2x2xf32>, %b: tensor<1x2xi32>) {
  // expected-error @+1 {{has channels that do not match its anchors and classes}}
  %0:2 = pd_op.yolo_box %a, %b {anchors = [1, 2]}
      : (tensor<1x7x2x2xf32>, tensor<1x2xi32>) -> (tensor<?x?x4xf32>, tensor<?x?x?xf32>)
  return
}

// -----

func.func @yolo_images(%a: tensor<1x6x2x2xf32>, %b: tensor<3x2xi32>) {
  // expected-error @+1 {{needs a height and a width for each image}}
  %0:2 = pd_op.yolo_box %a, %b {anchors = [1, 2]}
      : (tensor<1x6x2x2xf32>, tensor<3x2xi32>) -> (tensor<?x?x4xf32>, tensor<?x?x?xf32>)
  return
}

// -----

func.func @prior_sizes(%a: tensor<1x1x2x2xf32>, %b: tensor<1x1x2x2xf32>) {
  // expected-error @+1 {{needs 'min_sizes', and no 'max_sizes' or as many}}
  %0:2 = pd_op.prior_box %a, %b {min_sizes = [], max_sizes = [], aspect_ratios = [], variances = []}
      : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> (tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>)
  return
}

// -----

func.func @prior_variances(%a: tensor<1x1x2x2xf32>, %b: tensor<1x1x2x2xf32>) {
  // expected-error @+1 {{needs 4 variances}}
  %0:2 = pd_op.prior_box %a, %b {min_sizes = [1.0], max_sizes = [], aspect_ratios = [], variances = []}
      : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xf32>) -> (tensor<?x?x?x4xf32>, tensor<?x?x?x4xf32>)
  return
}

// -----

func.func @coder_axis(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{needs 'axis' to be 0 or 1}}
  %0 = pd_op.box_coder %a, %b {code_type = "encode_center_size", variance = [], axis = 2}
      : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<?x?x4xf32>
  return
}

// -----

func.func @coder_variances(%a: tensor<2x4xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{needs 4 variances, or 'prior_box_var', or neither}}
  %0 = pd_op.box_coder %a, %b {code_type = "encode_center_size", variance = [1.0]}
      : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<?x?x4xf32>
  return
}

// -----

func.func @coder_coordinates(%a: tensor<2x4xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{needs 4 coordinates for each box}}
  %0 = pd_op.box_coder %a, %b {code_type = "encode_center_size", variance = []}
      : (tensor<2x4xf32>, tensor<3x5xf32>) -> tensor<?x?x4xf32>
  return
}

// -----

func.func @coder_priors(%a: tensor<2x4xf32>, %b: tensor<2x3x4xf32>) {
  // expected-error @+1 {{needs a prior for each box}}
  %0 = pd_op.box_coder %a, %b {code_type = "decode_center_size", variance = []}
      : (tensor<2x4xf32>, tensor<2x3x4xf32>) -> tensor<?x?x4xf32>
  return
}

// -----

func.func @roi_size(%a: tensor<1x1x2x2xf32>, %b: tensor<3x4xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{needs a positive height and width}}
  %0 = pd_op.roi_align %a, %b, %c {pooled_width = 0}
      : (tensor<1x1x2x2xf32>, tensor<3x4xf32>, tensor<1xi32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @roi_counts(%a: tensor<1x1x2x2xf32>, %b: tensor<3x4xf32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{needs a count for each image}}
  %0 = pd_op.roi_align %a, %b, %c
      : (tensor<1x1x2x2xf32>, tensor<3x4xf32>, tensor<2xi32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @roi_of_nothing(%a: tensor<1x1x0x2xf32>, %b: tensor<3x4xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{has no pixel to sample}}
  %0 = pd_op.roi_align %a, %b, %c
      : (tensor<1x1x0x2xf32>, tensor<3x4xf32>, tensor<1xi32>) -> tensor<?x?x?x?xf32>
  return
}

// -----

func.func @bins(%a: tensor<1x5x8x8xf32>, %b: tensor<?x4xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{needs a channel for each bin of each output channel}}
  %0 = pd_op.psroi_pool %a, %b, %c {pooled_height = 2, pooled_width = 2}
      : (tensor<1x5x8x8xf32>, tensor<?x4xf32>, tensor<1xi32>) -> tensor<?x1x2x2xf32>
  return
}

// -----

func.func @deltas(%a: tensor<1x1x2x2xf32>, %b: tensor<1x3x2x2xf32>, %c: tensor<1x2xf32>, %d: tensor<4x4xf32>, %e: tensor<4x4xf32>) {
  // expected-error @+1 {{needs four deltas for each score}}
  %0:3 = pd_op.generate_proposals %a, %b, %c, %d, %e {pre_nms_top_n = 9, post_nms_top_n = 9, nms_thresh = 0.5}
      : (tensor<1x1x2x2xf32>, tensor<1x3x2x2xf32>, tensor<1x2xf32>, tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<?x4xf32>, tensor<?x1xf32>, tensor<?xi32>)
  return
}

// -----

func.func @anchors(%a: tensor<1x1x2x2xf32>, %b: tensor<1x4x2x2xf32>, %c: tensor<1x2xf32>, %d: tensor<5x4xf32>, %e: tensor<4x4xf32>) {
  // expected-error @+1 {{needs an anchor and its variances for each score}}
  %0:3 = pd_op.generate_proposals %a, %b, %c, %d, %e {pre_nms_top_n = 9, post_nms_top_n = 9, nms_thresh = 0.5}
      : (tensor<1x1x2x2xf32>, tensor<1x4x2x2xf32>, tensor<1x2xf32>, tensor<5x4xf32>, tensor<4x4xf32>) -> (tensor<?x4xf32>, tensor<?x1xf32>, tensor<?xi32>)
  return
}

// -----

func.func @image_sizes(%a: tensor<1x1x2x2xf32>, %b: tensor<1x4x2x2xf32>, %c: tensor<1x1xf32>, %d: tensor<4x4xf32>, %e: tensor<4x4xf32>) {
  // expected-error @+1 {{needs a height and a width for each image}}
  %0:3 = pd_op.generate_proposals %a, %b, %c, %d, %e {pre_nms_top_n = 9, post_nms_top_n = 9, nms_thresh = 0.5}
      : (tensor<1x1x2x2xf32>, tensor<1x4x2x2xf32>, tensor<1x1xf32>, tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<?x4xf32>, tensor<?x1xf32>, tensor<?xi32>)
  return
}

// -----

func.func @levels(%a: tensor<?x4xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{needs levels that ascend, from 0 to 32}}
  %0:3 = pd_op.distribute_fpn_proposals %a, %b {min_level = 3, max_level = 2, refer_level = 4, refer_scale = 224}
      : (tensor<?x4xf32>, tensor<1xi32>) -> (tensor<?x4xf32>, tensor<1xi32>, tensor<?x1xi32>)
  return
}

// -----

func.func @corners(%a: tensor<?x5xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{needs 4 coordinates for each box}}
  %0:3 = pd_op.distribute_fpn_proposals %a, %b {min_level = 2, max_level = 2, refer_level = 4, refer_scale = 224}
      : (tensor<?x5xf32>, tensor<1xi32>) -> (tensor<?x4xf32>, tensor<1xi32>, tensor<?x1xi32>)
  return
}

// -----

func.func @limit(%a: tensor<3x4xf32>, %b: tensor<3xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{a 'post_nms_topn' that is not negative}}
  %0:2 = pd_op.collect_fpn_proposals %a scores %b counts %c {post_nms_topn = -1}
      : (tensor<3x4xf32>, tensor<3xf32>, tensor<1xi32>) -> (tensor<?x4xf32>, tensor<1xi32>)
  return
}

// -----

func.func @scores(%a: tensor<3x4xf32>, %b: tensor<2xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{needs a score for each box}}
  %0:2 = pd_op.collect_fpn_proposals %a scores %b counts %c {post_nms_topn = 9}
      : (tensor<3x4xf32>, tensor<2xf32>, tensor<1xi32>) -> (tensor<?x4xf32>, tensor<1xi32>)
  return
}
