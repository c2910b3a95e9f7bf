//===- Reduction.td - Reductions along axes ----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_REDUCTION_TD
#define PDOP_DIALECT_PDOP_OPS_REDUCTION_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ReductionOp<string mnemonic, Trait kind, string summaryText,
                       string details = "", dag attributes = (ins)>
    : PdOp_Op<mnemonic,
              [kind, PdOp_LayoutRule<["canChangeLayout", "changeLayout"]>]> {
  let summary = summaryText;
  let description = [{
    `axis` is constant, and an empty list means every axis. }] # details # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # [{ %x, %axis {keepdim = true}
        : (tensor<?x4xf32>, tensor<1xi64>) -> tensor<?x1xf32>
    ```
  }];
  let arguments = !con((ins PdOp_Tensor:$x, PdOp_IndexTensor:$axis), attributes,
                       (ins PdOp_Bool<"false">:$keepdim));
  let results = (outs PdOp_Tensor:$out);
  let extraClassDeclaration = [{
    /// Sorted, and counted from the front.
    ::llvm::SmallVector<int64_t> getReducedAxes();
  }];
  let extraClassDefinition = [{
    ::llvm::SmallVector<int64_t> $cppClass::getReducedAxes() {
      return resolveReducedAxes(getConstantIntegers(getAxis()), getRank(getX()));
    }
    bool $cppClass::canChangeLayout() { return getKeepdim(); }
    void $cppClass::changeLayout(::mlir::OpBuilder &builder, Layout target) {
      permuteAxisOperand(builder, getAxisMutable(), target);
    }
  }];
}

def PdOp_SumOp : PdOp_ReductionOp<"sum", Primitive, "Sum",
    "`x` is first converted to `dtype`; without one, `i1` and `i32` sum to `i64`.",
    (ins OptionalAttr<PdOp_DTypeAttr>:$dtype)>;

def PdOp_MaxOp : PdOp_ReductionOp<"max", Primitive, "Greatest element",
    "A NaN propagates.">;

def PdOp_MinOp : PdOp_ReductionOp<"min", Primitive, "Least element",
    "A NaN propagates.">;

def PdOp_MeanOp : PdOp_ReductionOp<"mean", Composite, "Arithmetic mean",
    "A mean of integers is truncated.">;

#endif // PDOP_DIALECT_PDOP_OPS_REDUCTION_TD
