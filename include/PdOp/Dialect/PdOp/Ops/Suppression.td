//===- Suppression.td - Dropping boxes that overlap better ones -*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SUPPRESSION_TD
#define PDOP_DIALECT_PDOP_OPS_SUPPRESSION_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_NmsOp : PdOp_Op<"nms", [Primitive]> {
  let summary = "Non-maximum suppression of boxes that are in order";
  let description = [{
    Gives the index of each box whose intersection over union with every earlier
    kept box is at most `threshold`. A box is its left, top, right and bottom.

    ```mlir
    %0 = pd_op.nms %boxes {threshold = 0.5} : (tensor<?x4xf32>) -> tensor<?xi64>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"1.0">:$threshold);
  let results = (outs PdOp_IndexTensor:$out);
}

class PdOp_DetectionsOp<string mnemonic, string details, dag operands, dag attributes>
    : PdOp_Op<mnemonic, [Primitive]> {
  let description = [{
    `bboxes` is [images, boxes, 4] and `scores` is [images, classes, boxes]. Of each
    class but `background_label`, the best `nms_top_k` boxes above `score_threshold`
    compete, and each image keeps its best `keep_top_k`; a negative count sets no limit.
    Boxes that are not `normalized` include their last pixel. The results are a row
    of class, score and box for each detection, its box's index, and each image's count.
  }] # details # [{
    ```mlir
    %0:3 = pd_op.}] # mnemonic # [{ %bboxes, %scores
        {score_threshold = 0.1, nms_top_k = 1000, keep_top_k = 100}
        : (tensor<1x?x4xf32>, tensor<1x80x?xf32>)
        -> (tensor<?x6xf32>, tensor<?x1xi32>, tensor<1xi32>)
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$bboxes, PdOp_FloatTensor:$scores), operands,
    (ins PdOp_FloatAttr:$score_threshold, PdOp_IntAttr:$nms_top_k,
         PdOp_IntAttr:$keep_top_k, PdOp_Bool<"true">:$normalized,
         PdOp_Int<"0">:$background_label), attributes);
  let results = (outs PdOp_FloatTensor:$out, PdOp_IndexTensor:$index,
    PdOp_IndexTensor:$counts);
}

def PdOp_MulticlassNms3Op : PdOp_DetectionsOp<"multiclass_nms3", [{
    A box is dropped if it overlaps a kept one by more than `nms_threshold`, which
    each kept box multiplies by `nms_eta` while it is above 0.5. Rows are grouped by
    class. With `scores` of [boxes, classes], `bboxes` is [boxes, classes, 4] and
    `rois_num` counts each image's boxes. In place of a box, there may be the x and y
    of the 4, 8, 12 or 16 corners of a polygon that does not cross itself.
  }], (ins Optional<PdOp_IndexTensor>:$rois_num),
  (ins PdOp_Real<"0.3">:$nms_threshold, PdOp_Real<"1.0">:$nms_eta)> {
  let summary = "Non-maximum suppression in each class of each image";
}

def PdOp_MatrixNmsOp : PdOp_DetectionsOp<"matrix_nms", [{
    Overlap with better boxes lowers a score, linearly or by a Gaussian, and the box
    stays if that is above `post_threshold`. An image's rows are in order of score.
  }], (ins),
  (ins PdOp_Real<"0.0">:$post_threshold, PdOp_Bool<"false">:$use_gaussian,
       PdOp_Real<"2.0">:$gaussian_sigma)> {
  let summary = "Suppression that lowers the scores of overlapping boxes";
}

#endif // PDOP_DIALECT_PDOP_OPS_SUPPRESSION_TD
