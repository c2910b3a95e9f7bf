//===- Reduction.td - Reductions along axes ----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REDUCTION_TD
#define PDOP_DIALECT_PDOP_OPS_REDUCTION_TD

include "PdOp/Dialect/PdOp/Base.td"

// The arguments are C++. `permute` moves the axes to the layout `target`, and
// `isFree` says that the result does not depend on the order of the elements.
class PdOp_AlongAxesOp<string mnemonic, Trait kind, code listedAxes, code permute,
                       code keepdim = "getKeepdim()", code isFree = "true">
    : PdOp_Op<mnemonic, [kind, PdOp_LayoutRule<
        ["canChangeLayout", "getNumLayoutResults", "changeLayout"]>]> {
  let extraClassDeclaration = [{
    /// Sorted, and counted from the front.
    ::llvm::SmallVector<int64_t> getReducedAxes();
  }];
  let extraClassDefinition = [{
    ::llvm::SmallVector<int64_t> $cppClass::getReducedAxes() {
      return resolveReducedAxes(}] # listedAxes # [{, getRank(getX()));
    }
    bool $cppClass::canChangeLayout() {
      return }] # isFree # " && (" # keepdim # [{ ||
             leavesNoLayout(getX(), getReducedAxes()));
    }
    unsigned $cppClass::getNumLayoutResults() { return }] # keepdim # [{ ? 1 : 0; }
    void $cppClass::changeLayout(::mlir::OpBuilder &builder, Layout target) {
      }] # permute # [{
    }
  }];
}

defvar PdOp_PermuteAxisOperand = "permuteAxisOperand(builder, getAxisMutable(), target);";

// A reduction whose axes are an operand.
class PdOp_ReductionOp<string mnemonic, Trait kind, string summaryText,
                       string details = "", dag attributes = (ins),
                       string keepdim = "keepdim", code keeps = "getKeepdim()">
    : PdOp_AlongAxesOp<mnemonic, kind,
        "getListedAxes(*this, getConstantIntegers(getAxis()))",
        PdOp_PermuteAxisOperand, keeps> {
  let summary = summaryText;
  let description = [{
    `axis` is constant, and an empty list means every axis. }] # details # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # " %x, %axis {" # keepdim # [{ = true}
        : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
    ```
  }];
  let arguments = !con((ins PdOp_Tensor:$x, PdOp_IndexTensor:$axis), attributes,
                       !dag(ins, [PdOp_Bool<"false">], [keepdim]));
  let results = (outs PdOp_Tensor:$out);
}

// A reduction whose axes are an attribute.
class PdOp_ListReductionOp<string mnemonic, string summaryText, string details,
                           string element, Type type = PdOp_Tensor,
                           dag attributes = (ins)>
    : PdOp_AlongAxesOp<mnemonic, Composite, "getListedAxes(*this, getAxis())",
                       "setAxis(permuteListedAxes(getAxis(), target));"> {
  let summary = summaryText;
  let description = [{
    An empty list means every axis. }] # details # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # " %x {axis = [1]} : (tensor<?x4x" # element
      # ">) -> tensor<?x" # element # [{>
    ```
  }];
  let arguments = !con((ins type:$x, PdOp_IntList<"">:$axis,
                            PdOp_Bool<"false">:$keepdim), attributes);
  // The shape rule checks the element type, which a file may declare wrongly.
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_SumOp : PdOp_ReductionOp<"sum", Primitive, "Sum",
    "`x` is first converted to `dtype`; without one, `i1` and `i32` sum to `i64`.",
    (ins OptionalAttr<PdOp_DTypeAttr>:$dtype)>;

def PdOp_MaxOp : PdOp_ReductionOp<"max", Primitive, "Greatest element",
    "A NaN propagates. No elements give the type's lowest value.">;

def PdOp_MinOp : PdOp_ReductionOp<"min", Primitive, "Least element",
    "A NaN propagates. No elements give the type's highest value.">;

def PdOp_MeanOp : PdOp_ReductionOp<"mean", Composite, "Arithmetic mean",
    "A mean of integers is truncated.">;

def PdOp_ProdOp : PdOp_ReductionOp<"prod", Primitive, "Product",
    "So does `reduce_all`.", (ins PdOp_Bool<"false">:$reduce_all)>;

def PdOp_FrobeniusNormOp : PdOp_ReductionOp<"frobenius_norm", Composite,
    "The root of a sum of squares", "So does `reduce_all`.",
    (ins PdOp_Bool<"false">:$reduce_all), "keep_dim", "getKeepDim()">;

def PdOp_AnyOp : PdOp_ListReductionOp<"any", "Whether any element is not zero",
    "", "i1">;

def PdOp_AllOp : PdOp_ListReductionOp<"all", "Whether no element is zero", "", "i1">;

def PdOp_AmaxOp : PdOp_ListReductionOp<"amax", "Greatest element",
    "It differs from `max` only in Paddle's gradient.", "f32">;

def PdOp_AminOp : PdOp_ListReductionOp<"amin", "Least element",
    "It differs from `min` only in Paddle's gradient.", "f32">;

def PdOp_LogsumexpOp : PdOp_ListReductionOp<"logsumexp",
    "The logarithm of a sum of exponentials",
    "So does `reduce_all`. The result is NaN if the greatest element is infinite.",
    "f32", PdOp_FloatTensor, (ins PdOp_Bool<"false">:$reduce_all)>;

class PdOp_ArgExtremumOp<string mnemonic, string extreme>
    : PdOp_AlongAxesOp<mnemonic, Primitive,
        "getFlatten() ? SmallVector<int64_t>() : getConstantIntegers(getAxis())",
        PdOp_PermuteAxisOperand, "getKeepdims()", /*isFree=*/"!getFlatten()"> {
  let summary = "The index of the " # extreme # " element";
  let description = [{
    Along the constant `axis`, or in the flattened tensor if `flatten`. The first
    of equal elements wins. NaNs are passed over, and nothing but NaNs gives 0.

    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x, %axis {dtype = i64}
        : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?xi64>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IndexTensor:$axis,
    PdOp_Bool<"false">:$keepdims, PdOp_Bool<"false">:$flatten,
    TypeAttrOf<AnyTypeOf<[I32, I64]>>:$dtype);
  let results = (outs PdOp_IndexTensor:$out);
}

def PdOp_ArgmaxOp : PdOp_ArgExtremumOp<"argmax", "greatest">;
def PdOp_ArgminOp : PdOp_ArgExtremumOp<"argmin", "least">;

def PdOp_MeanAllOp : PdOp_Op<"mean_all", [Composite]> {
  let summary = "The mean of every element";
  let description = [{
    ```mlir
    %0 = pd_op.mean_all %x : (tensor<?x4xf32>) -> tensor<f32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_PNormOp : PdOp_AlongAxesOp<"p_norm", Composite, "getNormAxes(*this)",
    "if (!getAsvector()) setAxis(permuteAxis(getAxis(), target));"> {
  let summary = "A vector norm";
  let description = [{
    `sum(|x|^porder)^(1 / porder)` along `axis`, or over every axis if `asvector`.
    Order 0 counts what is not zero, and the infinite orders give the greatest and
    the least magnitude. `epsilon` concerns only Paddle's gradient.

    ```mlir
    %0 = pd_op.p_norm %x {porder = 3.0, axis = 1} : (tensor<?x4xf32>) -> tensor<?xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x, PdOp_Real<"2.0">:$porder,
    PdOp_Int<"-1">:$axis, PdOp_Real<"1e-12">:$epsilon, PdOp_Bool<"false">:$keepdim,
    PdOp_Bool<"false">:$asvector);
  let results = (outs PdOp_FloatTensor:$out);
}

def PdOp_SquaredL2NormOp : PdOp_Op<"squared_l2_norm", [Composite]> {
  let summary = "The sum of every element's square";
  let description = [{
    ```mlir
    %0 = pd_op.squared_l2_norm %x : (tensor<?x4xf32>) -> tensor<1xf32>
    ```
  }];
  let arguments = (ins PdOp_FloatTensor:$x);
  let results = (outs PdOp_FloatTensor:$out);
}

#endif // PDOP_DIALECT_PDOP_OPS_REDUCTION_TD
