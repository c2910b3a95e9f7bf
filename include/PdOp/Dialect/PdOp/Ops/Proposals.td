//===- Proposals.td - The stages of a region proposal network -*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_PROPOSALS_TD
#define PDOP_DIALECT_PDOP_OPS_PROPOSALS_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_GenerateProposalsOp
    : PdOp_Op<"generate_proposals", [Primitive, PdOp_Misdeclared]> {
  let summary = "The best boxes that a region proposal network finds";
  let description = [{
    `scores` has a channel for each anchor of a cell, and `bbox_deltas` has four.
    `anchors` and `variances` list four numbers for each anchor, cell by cell. Each
    image's best `pre_nms_top_n` anchors are moved by their deltas, and clipped to
    the height and width in `im_shape`. Those with a side under `min_size`, or under
    1, are dropped. If `nms_thresh` is positive, non-maximum suppression then keeps
    up to `post_nms_top_n`. A count that is not positive sets no limit. An image that
    is left with no box gets one of zeros. The results are the boxes, their scores
    and each image's count.

    ```mlir
    %0:3 = pd_op.generate_proposals %scores, %deltas, %sizes, %anchors, %variances
        {pre_nms_top_n = 1000, post_nms_top_n = 100, nms_thresh = 0.7}
        : (tensor<1x3x8x8xf32>, tensor<1x12x8x8xf32>, tensor<1x2xf32>,
           tensor<192x4xf32>, tensor<192x4xf32>)
        -> (tensor<?x4xf32>, tensor<?x1xf32>, tensor<1xi32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$scores, PdOp_FloatTensor:$bbox_deltas,
    PdOp_FloatTensor:$im_shape, PdOp_FloatTensor:$anchors, PdOp_FloatTensor:$variances,
    PdOp_IntAttr:$pre_nms_top_n, PdOp_IntAttr:$post_nms_top_n,
    PdOp_FloatAttr:$nms_thresh, PdOp_Real<"0.1">:$min_size, PdOp_Real<"1.0">:$eta,
    PdOp_Bool<"true">:$pixel_offset);
  let results = (outs PdOp_FloatTensor:$rpn_rois, PdOp_FloatTensor:$rpn_roi_probs,
    PdOp_NumberTensor:$rpn_rois_num);
}

def PdOp_DistributeFpnProposalsOp
    : PdOp_Op<"distribute_fpn_proposals", [Primitive, SameVariadicResultSize]> {
  let summary = "Sorts boxes into the levels of a feature pyramid, by size";
  let description = [{
    A square of side `refer_scale` goes to `refer_level`, and each doubling of the side
    goes one level up. `rois_num` counts each image's boxes. The results are each
    level's boxes, each level's counts, and the place of each box among all levels'.

    ```mlir
    %0:5 = pd_op.distribute_fpn_proposals %boxes, %counts
        {min_level = 2, max_level = 3, refer_level = 4, refer_scale = 224}
        : (tensor<?x4xf32>, tensor<1xi32>)
        -> (tensor<?x4xf32>, tensor<?x4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<?x1xi32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$fpn_rois, PdOp_IndexTensor:$rois_num,
    PdOp_IntAttr:$min_level, PdOp_IntAttr:$max_level, PdOp_IntAttr:$refer_level,
    PdOp_IntAttr:$refer_scale, PdOp_Bool<"true">:$pixel_offset);
  let results = (outs Variadic<PdOp_FloatTensor>:$multi_fpn_rois,
    Variadic<PdOp_IndexTensor>:$multi_level_rois_num, PdOp_IndexTensor:$restore_index);
}

def PdOp_CollectFpnProposalsOp : PdOp_Op<"collect_fpn_proposals",
    [Primitive, PdOp_Misdeclared, SameVariadicOperandSize]> {
  let summary = "The best boxes of all levels of a feature pyramid";
  let description = [{
    Each level has boxes, their scores, and a count for each image. The best
    `post_nms_topn` of the whole batch are kept, and ordered by image and then by score.

    ```mlir
    %0:2 = pd_op.collect_fpn_proposals %boxes scores %scores counts %counts {post_nms_topn = 100}
        : (tensor<?x4xf32>, tensor<?x1xf32>, tensor<1xi32>) -> (tensor<?x4xf32>, tensor<1xi32>)
    ```
  }];
  let arguments = (ins Variadic<PdOp_FloatTensor>:$multi_level_rois,
    Variadic<PdOp_FloatTensor>:$multi_level_scores,
    Variadic<PdOp_IndexTensor>:$multi_level_rois_num, PdOp_IntAttr:$post_nms_topn);
  let results = (outs PdOp_FloatTensor:$fpn_rois, PdOp_NumberTensor:$rois_num);
  let assemblyFormat = [{
    $multi_level_rois `scores` $multi_level_scores `counts` $multi_level_rois_num
    attr-dict `:` functional-type(operands, results)
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_PROPOSALS_TD
