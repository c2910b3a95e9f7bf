//===- Pooling.td - Pooling --------------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_POOLING_TD
#define PDOP_DIALECT_PDOP_OPS_POOLING_TD

include "PdOp/Dialect/PdOp/Window.td"

class PdOp_PoolingOp<string mnemonic, int axes, list<Trait> traits = []>
    : PdOp_Op<mnemonic, [Primitive] # traits> {
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDeclaration = [{
    static constexpr int64_t kRank = }] # !add(axes, 2) # [{;
    /// How the window moves. Adaptive bins of unequal size have none.
    std::optional<Window> getWindow(ShapeTable &shapes);
  }];
}

// The attributes that `pool2d` and its relatives have after `kernel_size`.
class PdOp_PoolingAttributes<int axes, Attr format, Attr type> {
  dag all = (ins PdOp_PerAxis<axes, "1">:$strides, PdOp_PerAxis<axes, "0">:$paddings,
    PdOp_Bool<"false">:$ceil_mode, PdOp_Bool<"true">:$exclusive,
    format:$data_format, type:$pooling_type,
    PdOp_Bool<"false">:$global_pooling, PdOp_Bool<"false">:$adaptive,
    PdOp_PaddingAlgorithmAttr:$padding_algorithm);
}

def PdOp_Pool2dOp
    : PdOp_PoolingOp<"pool2d", 2, [PdOp_DataFormat<["getPreferredLayout"]>]> {
  let summary = "Two-dimensional maximum or average pooling";
  let description = [{
    `kernel_size` is constant. If `adaptive`, it is the output size, and the bins
    cover the input evenly and may overlap. `ceil_mode` keeps a last window that
    runs past the padding, even one that starts outside the input. An `exclusive`
    average leaves the padding out of its divisor.

    ```mlir
    %0 = pd_op.pool2d %x, %window {pooling_type = "max", strides = [2, 2]}
        : (tensor<?x8x?x?xf32>, tensor<2xi64>) -> tensor<?x8x?x?xf32>
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$x, PdOp_IndexTensor:$kernel_size),
    PdOp_PoolingAttributes<2, PdOp_DataFormatAttr, PdOp_EnumAttr<PdOp_PoolingType>>.all);
  let extraClassDefinition = PdOp_DataFormatMethods;
}

def PdOp_Pool3dOp : PdOp_PoolingOp<"pool3d", 3> {
  let summary = "Three-dimensional maximum or average pooling";
  let description = [{
    Like `pool2d`, with a depth before the height.

    ```mlir
    %0 = pd_op.pool3d %x {kernel_size = [1, 2, 2], pooling_type = "avg"}
        : (tensor<?x8x?x?x?xf32>) -> tensor<?x8x?x?x?xf32>
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$x, PdOp_IntListAttr:$kernel_size),
    PdOp_PoolingAttributes<3, PdOp_VolumeLayout, PdOp_EnumAttr<PdOp_PoolingType>>.all);
}

def PdOp_LpPool2dOp : PdOp_PoolingOp<"lp_pool2d", 2, [PdOp_DataFormat<>]> {
  let summary = "Two-dimensional power-average pooling";
  let description = [{
    `sum(x ^ norm_type) ^ (1 / norm_type)` over the windows of `pool2d`, or their
    maximum if `norm_type` is infinite. No absolute value is taken, and nothing is
    divided, so `exclusive` has no effect.

    ```mlir
    %0 = pd_op.lp_pool2d %x {kernel_size = [2, 2], norm_type = 2.0}
        : (tensor<?x8x?x?xf32>) -> tensor<?x8x?x?xf32>
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$x, PdOp_IntListAttr:$kernel_size),
    PdOp_PoolingAttributes<2, PdOp_DataFormatAttr,
                           DefaultValuedStrAttr<PdOp_OneOfAttr<["lp"]>, "lp">>.all,
    (ins PdOp_FloatAttr:$norm_type));
  let extraClassDefinition = PdOp_DataFormatMethods;
}

class PdOp_IndexedPoolingOp<int axes>
    : PdOp_PoolingOp<"max_pool" # axes # "d_with_index", axes> {
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IntListAttr:$kernel_size,
    PdOp_PerAxis<axes, "1">:$strides, PdOp_PerAxis<axes, "0">:$paddings,
    PdOp_Bool<"false">:$global_pooling, PdOp_Bool<"false">:$adaptive,
    PdOp_Bool<"false">:$ceil_mode);
  let results = (outs PdOp_FloatTensor:$out, RankedTensorOf<[I32]>:$mask);
}

def PdOp_MaxPool2dWithIndexOp : PdOp_IndexedPoolingOp<2> {
  let summary = "Two-dimensional maximum pooling that also says where";
  let description = [{
    The windows are those of `pool2d` in NCHW. `mask` is the position of the first
    maximum, as `row * width + column`. NaNs are skipped, and a window with nothing
    above the lowest `f32` gives that number and -1. Without users of `mask`, the op
    canonicalizes to `pool2d`, which can change its layout.

    ```mlir
    %out, %mask = pd_op.max_pool2d_with_index %x {kernel_size = [7, 7], adaptive = true}
        : (tensor<?x8x?x?xf32>) -> (tensor<?x8x7x7xf32>, tensor<?x8x7x7xi32>)
    ```
  }];
  let hasCanonicalizeMethod = 1;
}

def PdOp_MaxPool3dWithIndexOp : PdOp_IndexedPoolingOp<3> {
  let summary = "Three-dimensional maximum pooling that also says where";
  let description = [{
    Like `max_pool2d_with_index`, with a depth before the height.

    ```mlir
    %out, %mask = pd_op.max_pool3d_with_index %x {kernel_size = [2, 2, 2]}
        : (tensor<1x8x3x3x3xf32>) -> (tensor<1x8x2x2x2xf32>, tensor<1x8x2x2x2xi32>)
    ```
  }];
}

#endif // PDOP_DIALECT_PDOP_OPS_POOLING_TD
