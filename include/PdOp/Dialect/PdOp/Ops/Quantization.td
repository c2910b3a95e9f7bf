//===- Quantization.td - Rounding to a few bits, and back --*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_QUANTIZATION_TD
#define PDOP_DIALECT_PDOP_OPS_QUANTIZATION_TD

include "PdOp/Dialect/PdOp/Base.td"

// A scale is the magnitude that becomes the greatest integer, `2^(bit_length - 1) - 1`.
// The integers are held as floats, unless they are stored weights.

defvar PdOp_RoundingRule = [{
    A `round_type` of 0 rounds halves to even and then clips, to one step further below
    zero than above. A `round_type` of 1 clips to the scale and rounds halves away from zero.
}];

class PdOp_LinearQuantizationOp<string mnemonic, code details>
    : PdOp_Op<mnemonic, [Composite, PdOp_Misdeclared, AttrSizedOperandSegments]> {
  let description = details # [{
    `scale` has one element, or one for each index of a `quant_axis` that is not negative.
    The greatest integer is `qmax`, or else follows from `bit_length`. `only_observer` leaves
    `x` as it is. As in Paddle, `zero_point` and `qmin` have no effect. The other operands
    and results belong to training, which is refused.

    ```mlir
    %0:4 = pd_op.}] # mnemonic # [{ %x, %scale, %zero {quant_axis = -1}
        : (tensor<?xf32>, tensor<f32>, tensor<f32>)
        -> (tensor<?xf32>, tensor<0xf32>, tensor<0xf32>, tensor<0xf32>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_FloatTensor:$scale,
    PdOp_NumberTensor:$zero_point, Optional<PdOp_FloatTensor>:$in_accum,
    Optional<PdOp_FloatTensor>:$in_state, PdOp_Int<"0">:$quant_axis,
    PdOp_Int<"8">:$bit_length, OptionalAttr<PdOp_IntAttr>:$qmin,
    OptionalAttr<PdOp_IntAttr>:$qmax, PdOp_Int<"0">:$round_type,
    PdOp_Bool<"true">:$is_test, PdOp_Bool<"false">:$only_observer);
  let results = (outs PdOp_NumberTensor:$y, PdOp_NumberTensor:$out_state,
    PdOp_NumberTensor:$out_accum, PdOp_NumberTensor:$out_scale);
  let assemblyFormat = [{
    $x `,` $scale `,` $zero_point (`accum` $in_accum^)? (`state` $in_state^)? attr-dict
    `:` functional-type(operands, results)
  }];
}

def PdOp_QuantizeLinearOp : PdOp_LinearQuantizationOp<"quantize_linear", PdOp_RoundingRule> {
  let summary = "Rounds `x / scale` to a whole number of steps";
}

def PdOp_DequantizeLinearOp : PdOp_LinearQuantizationOp<"dequantize_linear", "\n"> {
  let summary = "Turns whole numbers of steps back into multiples of `scale`";
}

// `measuredAxis` is that of the scales, or -1.
class PdOp_MeasuredQuantizationOp<string mnemonic, bit goesBack, dag attributes = (ins),
                                  code measuredAxis = "-1">
    : PdOp_Op<mnemonic, [Composite, PdOp_Misdeclared]> {
  let summary = "Quantises by the greatest magnitude" #
      !if(!empty(attributes), "", " of each channel") # !if(goesBack, ", and dequantises", "");
  let description = PdOp_RoundingRule # [{
    ```mlir
    %out, %scale = pd_op.}] # mnemonic # [{ %x
        : (tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<1xf32>)
    ```
  }];
  let arguments = !con((ins PdOp_FloatTensor:$x, PdOp_Int<"8">:$bit_length,
    PdOp_Int<"1">:$round_type), attributes);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$out_scale);
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferMeasured(op.getX(), Steps::of(op), }] # !subst("OP", "op", measuredAxis) # [{, context);
    }
    ::llvm::SmallVector<::mlir::Value> $cppClass::decompose(Formula &formula) {
      return quantizeMeasured(formula(getX()), Steps::of(*this), }] #
          !subst("OP", "(*this)", measuredAxis) # ", " # !if(goesBack, "true", "false") # [{);
    }
  }];
}

def PdOp_FakeQuantizeAbsMaxOp : PdOp_MeasuredQuantizationOp<"fake_quantize_abs_max", 0>;
def PdOp_FakeQuantizeDequantizeAbsMaxOp
    : PdOp_MeasuredQuantizationOp<"fake_quantize_dequantize_abs_max", 1>;
def PdOp_FakeChannelWiseQuantizeDequantizeAbsMaxOp
    : PdOp_MeasuredQuantizationOp<"fake_channel_wise_quantize_dequantize_abs_max", 1,
        (ins PdOp_Int<"0">:$quant_axis), "OP.getQuantAxis()">;

class PdOp_TrainedQuantizationOp<string mnemonic, bit goesBack>
    : PdOp_Op<mnemonic, [Composite, PdOp_Misdeclared, AttrSizedOperandSegments]> {
  let summary = "Quantises by a scale that training has found" #
      !if(goesBack, ", and dequantises", "");
  let description = PdOp_RoundingRule # [{
    `out_scale` is `in_scale`. The other operands and results belong to training, which is
    refused.

    ```mlir
    %0:4 = pd_op.}] # mnemonic # [{ %x, %scale
        : (tensor<?xf32>, tensor<1xf32>)
        -> (tensor<?xf32>, tensor<1xf32>, tensor<0xf32>, tensor<0xf32>)
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_FloatTensor:$in_scale,
    Optional<PdOp_FloatTensor>:$in_accum, Optional<PdOp_FloatTensor>:$in_state,
    PdOp_Real<"0.9">:$moving_rate, PdOp_Int<"8">:$bit_length, PdOp_Bool<"true">:$is_test,
    PdOp_Int<"1">:$round_type);
  let results = (outs PdOp_FloatTensor:$out, PdOp_FloatTensor:$out_scale,
    PdOp_FloatTensor:$out_state, PdOp_FloatTensor:$out_accum);
  let assemblyFormat = [{
    $x `,` $in_scale (`accum` $in_accum^)? (`state` $in_state^)? attr-dict
    `:` functional-type(operands, results)
  }];
  let extraClassDefinition = [{
    ::llvm::LogicalResult $cppClass::inferShapes(Adaptor op, ShapeContext &context) {
      return inferTrained(op, context);
    }
    ::llvm::SmallVector<::mlir::Value> $cppClass::decompose(Formula &formula) {
      return {quantize(formula(getX()), toScalar(formula(getInScale())), Steps::of(*this), }] #
          !if(goesBack, "true", "false") # [{), getInScale(), nullptr, nullptr};
    }
  }];
}

def PdOp_FakeQuantizeMovingAverageAbsMaxOp
    : PdOp_TrainedQuantizationOp<"fake_quantize_moving_average_abs_max", 0>;
def PdOp_FakeQuantizeDequantizeMovingAverageAbsMaxOp
    : PdOp_TrainedQuantizationOp<"fake_quantize_dequantize_moving_average_abs_max", 1>;

#endif // PDOP_DIALECT_PDOP_OPS_QUANTIZATION_TD
