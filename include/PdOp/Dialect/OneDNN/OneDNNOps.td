//===- OneDNNOps.td - oneDNN's primitives as ops -----------*- tablegen -*-===//

#ifndef PDOP_DIALECT_ONEDNN_ONEDNNOPS_TD
#define PDOP_DIALECT_ONEDNN_ONEDNNOPS_TD

include "PdOp/Dialect/OneDNN/OneDNNBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def OneDNN_DenseBuffer : ConfinedType<MemRefOf<[F32]>,
  [CPred<"::llvm::cast<::mlir::MemRefType>($_self).getLayout().isIdentity()">]>;

def OneDNN_Array : AnyTypeOf<[RankedTensorOf<[F32]>, OneDNN_DenseBuffer],
  "ranked tensor or dense memref of f32", "::mlir::ShapedType">;

class OneDNN_ArrayOfRank<int rank> : ConfinedType<OneDNN_Array,
  [HasAnyRankOfPred<[rank]>], rank # "-D tensor or dense memref of f32",
  "::mlir::ShapedType">;

def OneDNN_Vector : OneDNN_ArrayOfRank<1>;
def OneDNN_Images : OneDNN_ArrayOfRank<4>;

def OneDNN_PositivePair : ConfinedAttr<DenseI64ArrayAttr,
  [DenseArrayCount<2>, DenseArrayStrictlyPositive<DenseI64ArrayAttr>]>;

// The destination is each op's last operand. On tensors, it types the result.
class OneDNN_Op<string mnemonic> : Op<OneDNN_Dialect, mnemonic, [
    AttrSizedOperandSegments, DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<InferTypeOpInterface>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>]> {
  let results = (outs Optional<AnyRankedTensor>:$result);
  let hasVerifier = 1;

  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() {
      return getDestinationMutable();
    }
  }];
  let extraClassDefinition = [{
    LogicalResult $cppClass::inferReturnTypes(
        MLIRContext *, std::optional<Location>, ValueRange operands,
        DictionaryAttr, OpaqueProperties, RegionRange,
        SmallVectorImpl<Type> &types) {
      if (isa<TensorType>(operands.back().getType()))
        types.push_back(operands.back().getType());
      return success();
    }
    void $cppClass::getEffects(
        SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
      collectBufferEffects(*this, effects);
    }
    LogicalResult $cppClass::reifyResultShapes(
        OpBuilder &builder, ReifiedRankedShapedTypeDims &shapes) {
      return reifyDestinationShape(*this, builder, shapes);
    }
  }];

  string biasFormat = "(`bias` `(` $bias^ `:` type($bias) `)`)?";
  string postOpsFormat = [{
    (`post_ops` $post_ops^)?
    (`with` `(` $post_op_operands^ `:` type($post_op_operands) `)`)?
  }];
  string destinationFormat = [{
    `outs` `(` $destination `:` type($destination) `)` attr-dict
  }];
}

class OneDNN_ConvolutionLikeOp<string mnemonic> : OneDNN_Op<mnemonic> {
  let arguments = (ins
    OneDNN_Images:$source,
    OneDNN_ArrayOfRank<4>:$weights,
    Optional<OneDNN_Vector>:$bias,
    Variadic<Index>:$padding,
    Variadic<OneDNN_Array>:$post_op_operands,
    OneDNN_Images:$destination,
    OneDNN_PositivePair:$strides,
    OneDNN_PositivePair:$dilations,
    ConfinedAttr<I64Attr, [IntPositive]>:$groups,
    DefaultValuedOptionalAttr<OneDNN_PostOpsAttr, "{}">:$post_ops,
    UnitAttr:$constant_weights,
    OptionalAttr<StrAttr>:$label);
  let assemblyFormat = [{
    `ins` `(` $source `,` $weights `:` type($source) `,` type($weights) `)`
  }] # biasFormat # [{
    `padding` ` ` `[` $padding `]` `strides` $strides `dilations` $dilations
    `groups` $groups
  }] # postOpsFormat # destinationFormat;
}

def OneDNN_ConvolutionOp : OneDNN_ConvolutionLikeOp<"convolution"> {
  let summary = "2-D convolution with an epilogue";
  let description = [{
    The source and the destination are NHWC. The weights are
    `[out, in / groups, height, width]`. `padding` is top, bottom, left and right.
    A dilation of 1 leaves no gaps.

    ```mlir
    %y = onednn.convolution
        ins(%x, %w : tensor<?x?x?x3xf32>, tensor<16x3x3x3xf32>)
        bias(%b : tensor<16xf32>)
        padding [%c1, %c1, %c1, %c1] strides [2, 2] dilations [1, 1] groups 1
        post_ops [#onednn.eltwise<relu>, #onednn.binary<add>]
        with(%residual : tensor<?x?x?x16xf32>)
        outs(%empty : tensor<?x?x?x16xf32>) {constant_weights}
    ```
  }];
}

def OneDNN_DeconvolutionOp : OneDNN_ConvolutionLikeOp<"deconvolution"> {
  let summary = "Transposed 2-D convolution with an epilogue";
  let description = [{
    The source and the destination are NHWC. The weights are
    `[in, out / groups, height, width]`. `padding` is what to crop from the top,
    bottom, left and right of the full result. A negative bottom or right extends
    it instead, with positions that no input reaches.

    ```mlir
    %y = onednn.deconvolution
        ins(%x, %w : tensor<1x8x8x16xf32>, tensor<16x1x2x2xf32>)
        padding [%c0, %c0, %c0, %c0] strides [2, 2] dilations [1, 1] groups 1
        post_ops [#onednn.eltwise<logistic>]
        outs(%empty : tensor<1x16x16x1xf32>)
    ```
  }];
}

def OneDNN_MatmulOp : OneDNN_Op<"matmul"> {
  let summary = "Batched matrix product with an epilogue";
  let description = [{
    The operands have one rank, of 2 or more, and each batch extent is either the
    destination's or statically 1. A right operand of rank 2 also goes with a left
    one of any higher rank. `transpose_lhs` and `transpose_rhs` swap an operand's
    last two dimensions. The right operand is the one that `constant_weights`
    speaks of.

    ```mlir
    %y = onednn.matmul ins(%x, %w : tensor<?x?x64xf32>, tensor<64x10xf32>)
        bias(%b : tensor<10xf32>)
        outs(%empty : tensor<?x?x10xf32>) {constant_weights}
    ```
  }];
  let arguments = (ins
    OneDNN_Array:$lhs,
    OneDNN_Array:$rhs,
    Optional<OneDNN_Vector>:$bias,
    Variadic<OneDNN_Array>:$post_op_operands,
    OneDNN_Array:$destination,
    UnitAttr:$transpose_lhs,
    UnitAttr:$transpose_rhs,
    DefaultValuedOptionalAttr<OneDNN_PostOpsAttr, "{}">:$post_ops,
    UnitAttr:$constant_weights,
    OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "`ins` `(` $lhs `,` $rhs `:` type($lhs) `,` type($rhs) `)`"
    # biasFormat # postOpsFormat # destinationFormat;
}

def OneDNN_PoolingOp : OneDNN_Op<"pooling"> {
  let summary = "2-D maximum or average pooling";
  let description = [{
    The source and the destination are NHWC. `window` and `strides` are a height
    and a width, and `padding` is top, bottom, left and right. Every window must
    cover part of the source. `avg_include_padding` always divides by the window's
    area.

    ```mlir
    %y = onednn.pooling avg_exclude_padding ins(%x : tensor<1x8x8x16xf32>)
        window [%c2, %c2] strides [%c2, %c2] padding [%c0, %c0, %c0, %c0]
        outs(%empty : tensor<1x4x4x16xf32>)
    ```
  }];
  let arguments = (ins
    OneDNN_Images:$source,
    Variadic<Index>:$window,
    Variadic<Index>:$strides,
    Variadic<Index>:$padding,
    OneDNN_Images:$destination,
    OneDNN_PoolingAlgorithmAttr:$algorithm,
    OptionalAttr<StrAttr>:$label);
  let assemblyFormat = [{
    $algorithm `ins` `(` $source `:` type($source) `)`
    `window` ` ` `[` $window `]` `strides` ` ` `[` $strides `]`
    `padding` ` ` `[` $padding `]`
  }] # destinationFormat;
}

def OneDNN_BinaryOp : OneDNN_Op<"binary"> {
  let summary = "Elementwise arithmetic that broadcasts its right operand";
  let description = [{
    The left operand and the destination are read as if reshaped to `shape`, and
    the right operand to `rhs_shape`. These have one rank, of 3 at most, and each
    extent of `rhs_shape` is that of `shape` or 1. oneDNN has vector code for every
    such broadcast.

    ```mlir
    %z = onednn.binary add ins(%x, %y : tensor<4x16x12x12xf32>, tensor<4x1x12x12xf32>)
        as [%c4, %c16, %c144], [%c4, %c1, %c144] outs(%empty : tensor<4x16x12x12xf32>)
    ```
  }];
  let arguments = (ins
    OneDNN_Array:$lhs,
    OneDNN_Array:$rhs,
    Variadic<Index>:$shape,
    Variadic<Index>:$rhs_shape,
    OneDNN_Array:$destination,
    OneDNN_BinaryAlgorithmAttr:$algorithm,
    OptionalAttr<StrAttr>:$label);
  let assemblyFormat = [{
    $algorithm `ins` `(` $lhs `,` $rhs `:` type($lhs) `,` type($rhs) `)`
    `as` ` ` `[` $shape `]` `,` `[` $rhs_shape `]`
  }] # destinationFormat;
}

#endif // PDOP_DIALECT_ONEDNN_ONEDNNOPS_TD
