//===- Pooling.td - Pooling --------------------------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_POOLING_TD
#define PDOP_DIALECT_PDOP_OPS_POOLING_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_Pool2dOp
    : PdOp_Op<"pool2d", [Primitive, PdOp_DataFormat<["getPreferredLayout"]>]> {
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
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_IndexTensor:$kernel_size,
    PdOp_IntList<"1, 1">:$strides, PdOp_IntList<"0, 0">:$paddings,
    PdOp_Bool<"false">:$ceil_mode, PdOp_Bool<"true">:$exclusive,
    PdOp_DataFormatAttr:$data_format,
    PdOp_EnumAttr<PdOp_PoolingType>:$pooling_type,
    PdOp_Bool<"false">:$global_pooling, PdOp_Bool<"false">:$adaptive,
    PdOp_PaddingAlgorithmAttr:$padding_algorithm);
  let results = (outs PdOp_FloatTensor:$out);
  let extraClassDeclaration = [{
    /// How the window moves. Adaptive bins of unequal size have none.
    std::optional<Window> getWindow(ShapeTable &shapes);
  }];
  let extraClassDefinition = PdOp_DataFormatMethods;
}

#endif // PDOP_DIALECT_PDOP_OPS_POOLING_TD
