//===- Boxes.td - Making, decoding and sampling boxes ------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_BOXES_TD
#define PDOP_DIALECT_PDOP_OPS_BOXES_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_YoloBoxOp : PdOp_Op<"yolo_box", [Composite, PdOp_Misdeclared]> {
  let summary = "The boxes and class scores of a YOLO head";
  let description = [{
    `anchors` lists widths and heights. For each anchor, `x` has channels for a box's
    centre, size, confidence and classes; with `iou_aware`, one more for each anchor
    comes first. `img_size` holds each image's height and width. Results whose
    confidence is below `conf_thresh` are 0.

    ```mlir
    %boxes, %scores = pd_op.yolo_box %x, %sizes {anchors = [10, 13], class_num = 3}
        : (tensor<1x8x5x5xf32>, tensor<1x2xi32>) -> (tensor<1x25x4xf32>, tensor<1x25x3xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IndexTensor:$img_size,
    PdOp_IntListAttr:$anchors, PdOp_Int<"1">:$class_num, PdOp_Real<"0.01">:$conf_thresh,
    PdOp_Int<"32">:$downsample_ratio, PdOp_Bool<"true">:$clip_bbox,
    PdOp_Real<"1.0">:$scale_x_y, PdOp_Bool<"false">:$iou_aware,
    PdOp_Real<"0.5">:$iou_aware_factor);
  let results = (outs PdOp_FloatTensor:$boxes, PdOp_FloatTensor:$scores);
}

def PdOp_PriorBoxOp : PdOp_Op<"prior_box", [Composite]> {
  let summary = "SSD's default boxes for each cell of a feature map";
  let description = [{
    Reads only the shapes of its operands. Each of `min_sizes` gives a box for every
    aspect ratio, and a square between it and its item of `max_sizes`, if there is one.
    Coordinates are fractions of the image. The second result repeats `variances`.

    ```mlir
    %boxes, %variances = pd_op.prior_box %features, %image {min_sizes = [8.0],
        max_sizes = [], aspect_ratios = [2.0], variances = [0.1, 0.1, 0.2, 0.2], flip = false}
        : (tensor<1x8x5x5xf32>, tensor<1x3x40x40xf32>)
        -> (tensor<5x5x2x4xf32>, tensor<5x5x2x4xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$input, PdOp_Tensor:$image,
    F64ArrayAttr:$min_sizes, F64ArrayAttr:$max_sizes, F64ArrayAttr:$aspect_ratios,
    F64ArrayAttr:$variances, PdOp_Bool<"true">:$flip, PdOp_Bool<"true">:$clip,
    PdOp_Real<"0.0">:$step_w, PdOp_Real<"0.0">:$step_h, PdOp_Real<"0.5">:$offset,
    PdOp_Bool<"false">:$min_max_aspect_ratios_order);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$var);
}

def PdOp_BoxCoderOp : PdOp_Op<"box_coder", [Composite]> {
  let summary = "Converts between boxes and their offsets from prior boxes";
  let description = [{
    Encoding compares each of N boxes with each of M priors. Decoding takes [N, M, 4]
    offsets, and priors that are shared along `axis`. Offsets are in units of
    `prior_box_var` or of `variance`, if either is given.

    ```mlir
    %0 = pd_op.box_coder %priors, %offsets {code_type = "decode_center_size", variance = []}
        : (tensor<9x4xf32>, tensor<?x9x4xf32>) -> tensor<?x9x4xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$prior_box,
    Optional<PdOp_FloatTensor>:$prior_box_var, PdOp_FloatTensor:$target_box,
    PdOp_OneOfAttr<["encode_center_size", "decode_center_size"]>:$code_type,
    F64ArrayAttr:$variance, PdOp_Bool<"true">:$box_normalized, PdOp_Int<"0">:$axis);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_RoiAlignOp : PdOp_Op<"roi_align", [Primitive]> {
  let summary = "Resamples boxes of an NCHW feature map to one size";
  let description = [{
    `boxes_num` counts each image's boxes. Each result is the mean of a square of
    `sampling_ratio` bilinear samples, or of about one for each pixel if that is not
    positive. `aligned` shifts the boxes by half a pixel. Integers are not supported.

    ```mlir
    %0 = pd_op.roi_align %x, %boxes, %counts {pooled_height = 7, pooled_width = 7}
        : (tensor<1x8x?x?xf32>, tensor<?x4xf32>, tensor<1xi32>) -> tensor<?x8x7x7xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$boxes,
    PdOp_IndexTensor:$boxes_num, PdOp_Int<"1">:$pooled_height,
    PdOp_Int<"1">:$pooled_width, PdOp_Real<"1.0">:$spatial_scale,
    PdOp_Int<"-1">:$sampling_ratio, PdOp_Bool<"false">:$aligned);
  let results = (outs PdOp_FloatTensor:$out);
}

class PdOp_RoiBinsOp<string mnemonic, string details, string types, dag attributes>
    : PdOp_Op<mnemonic, [Primitive]> {
  let description = [{
    `boxes_num` counts each image's boxes. A bin takes in every pixel that it
    touches, and gives 0 if there is none.
  }] # details # [{
    ```mlir
    %0}] # !if(!empty(attributes), ":2", "") # [{ = pd_op.}] # mnemonic # [{ %x, %boxes, %counts
        {pooled_height = 2, pooled_width = 2}
        : (tensor<1x4x?x?xf32>, tensor<?x4xf32>, tensor<1xi32>)
        -> }] # types # [{
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$boxes,
    PdOp_IndexTensor:$boxes_num, PdOp_Int<"1">:$pooled_height,
    PdOp_Int<"1">:$pooled_width, PdOp_Real<"1.0">:$spatial_scale), attributes);
}

def PdOp_RoiPoolOp : PdOp_RoiBinsOp<"roi_pool", [{
    `arg_max` holds the place in its plane of each greatest pixel, or -1.
  }], "(tensor<?x4x2x2xf32>, tensor<?x4x2x2xi64>)", (ins)> {
  let summary = "Cuts boxes of an NCHW feature map into bins, and takes their maxima";
  let results = (outs PdOp_FloatTensor:$out, PdOp_IndexTensor:$arg_max);
}

def PdOp_PsroiPoolOp : PdOp_RoiBinsOp<"psroi_pool", [{
    `x` has a channel for each bin of each of the `output_channels`.
  }], "tensor<?x1x2x2xf32>", (ins PdOp_Int<"1">:$output_channels)> {
  let summary = "Cuts boxes into bins, and takes each one's mean in its own channel";
  let results = (outs PdOp_FloatTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_BOXES_TD
