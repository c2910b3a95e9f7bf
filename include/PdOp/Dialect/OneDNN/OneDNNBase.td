//===- OneDNNBase.td - The dialect and its attributes ------*- tablegen -*-===//

#ifndef PDOP_DIALECT_ONEDNN_ONEDNNBASE_TD
#define PDOP_DIALECT_ONEDNN_ONEDNNBASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def OneDNN_Dialect : Dialect {
  let name = "onednn";
  let cppNamespace = "::mlir::pdop::onednn";
  let summary = "Calls to oneDNN's primitives";
  let description = [{
    An internal dialect. Its ops are in destination style, and take either
    tensors or dense buffers, of `f32`. Any extent may be dynamic. The
    destination is only written, and must not overlap an input.

    Convolutions and `matmul` share an epilogue: they add the optional `bias`
    along the last dimension, then apply their `post_ops` in order. Each binary
    post-op takes the next extra operand, which has the destination's rank and is
    a scalar, a vector along the last dimension, or of the destination's shape.

    `constant_weights` promises that the weights keep their address and contents
    from call to call, so that they are packed once. `label` names the op in
    errors and profiles.
  }];
  let dependentDialects = ["::mlir::tensor::TensorDialect"];
  let useDefaultAttributePrinterParser = 1;
}

class OneDNN_Enum<string name, string summary, list<I32EnumAttrCase> cases>
    : I32EnumAttr<name, summary, cases> {
  let cppNamespace = OneDNN_Dialect.cppNamespace;
  let genSpecializedAttr = 0;
}

def OneDNN_EltwiseAlgorithm : OneDNN_Enum<"EltwiseAlgorithm", "unary function", [
  I32EnumAttrCase<"Relu", 0, "relu">,
  I32EnumAttrCase<"GeluTanh", 1, "gelu_tanh">,
  I32EnumAttrCase<"HardSwish", 2, "hardswish">,
  I32EnumAttrCase<"Logistic", 3, "logistic">,
  I32EnumAttrCase<"Swish", 4, "swish">,
  I32EnumAttrCase<"Tanh", 5, "tanh">,
  I32EnumAttrCase<"Linear", 6, "linear">]>;

def OneDNN_BinaryAlgorithm : OneDNN_Enum<"BinaryAlgorithm", "binary function", [
  I32EnumAttrCase<"Add", 0, "add">,
  I32EnumAttrCase<"Sub", 1, "sub">,
  I32EnumAttrCase<"Mul", 2, "mul">,
  I32EnumAttrCase<"Div", 3, "div">]>;

def OneDNN_PoolingAlgorithm : OneDNN_Enum<"PoolingAlgorithm", "pooling function", [
  I32EnumAttrCase<"AvgIncludePadding", 0, "avg_include_padding">,
  I32EnumAttrCase<"AvgExcludePadding", 1, "avg_exclude_padding">]>;

def OneDNN_PoolingAlgorithmAttr
    : EnumAttr<OneDNN_Dialect, OneDNN_PoolingAlgorithm, "pooling_algorithm">;

def OneDNN_BinaryAlgorithmAttr
    : EnumAttr<OneDNN_Dialect, OneDNN_BinaryAlgorithm, "binary_algorithm">;

def OneDNN_EltwiseAttr : AttrDef<OneDNN_Dialect, "Eltwise"> {
  let mnemonic = "eltwise";
  let summary = "A post-op that applies a unary function";
  let description = [{
    Written `#onednn.eltwise<linear, 2.0, 0.0>`, or `#onednn.eltwise<relu>` when
    `alpha` and `beta` are zero. These functions use them:

    | Algorithm | Result |
    |---|---|
    | `relu` | `x > 0 ? x : alpha * x` |
    | `hardswish` | `x * max(0, min(1, alpha * x + beta))` |
    | `swish` | `x * logistic(alpha * x)` |
    | `linear` | `alpha * x + beta` |
  }];
  let parameters = (ins EnumParameter<OneDNN_EltwiseAlgorithm>:$algorithm,
    APFloatParameter<"">:$alpha, APFloatParameter<"">:$beta);
  let builders = [
    AttrBuilder<(ins "EltwiseAlgorithm":$algorithm, CArg<"float", "0">:$alpha,
                     CArg<"float", "0">:$beta), [{
      return $_get($_ctxt, algorithm, ::llvm::APFloat(alpha),
                   ::llvm::APFloat(beta));
    }]>
  ];
  let skipDefaultBuilders = 1;
  let hasCustomAssemblyFormat = 1;
}

def OneDNN_BinaryAttr : AttrDef<OneDNN_Dialect, "Binary"> {
  let mnemonic = "binary";
  let summary = "A post-op that combines the result with an extra operand";
  let description = [{
    Written `#onednn.binary<sub>`. The result so far is the left operand.
  }];
  let parameters = (ins EnumParameter<OneDNN_BinaryAlgorithm>:$algorithm);
  let assemblyFormat = "`<` $algorithm `>`";
}

def OneDNN_PostOpsAttr : TypedArrayAttrBase<
  AnyAttrOf<[OneDNN_EltwiseAttr, OneDNN_BinaryAttr]>, "array of post-ops">;

#endif // PDOP_DIALECT_ONEDNN_ONEDNNBASE_TD
