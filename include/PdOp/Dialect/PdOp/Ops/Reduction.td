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
    "A NaN propagates. No elements give the type's lowest value.">;

def PdOp_MinOp : PdOp_ReductionOp<"min", Primitive, "Least element",
    "A NaN propagates. No elements give the type's highest value.">;

def PdOp_MeanOp : PdOp_ReductionOp<"mean", Composite, "Arithmetic mean",
    "A mean of integers is truncated.">;

def PdOp_AnyOp : PdOp_Op<"any",
    [Composite, PdOp_LayoutRule<["canChangeLayout", "changeLayout"]>]> {
  let summary = "Whether any element is not zero";
  let description = [{
    An empty list means every axis.

    ```mlir
    %0 = pd_op.any %x {axis = [1]} : (tensor<?x4xi1>) -> tensor<?xi1>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_IntList<"">:$axis,
                       PdOp_Bool<"false">:$keepdim);
  // Always `i1`, which the shape rule checks; a file may declare another type.
  let results = (outs PdOp_Tensor:$out);
}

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

def PdOp_PNormOp : PdOp_Op<"p_norm",
    [Composite, PdOp_LayoutRule<["canChangeLayout", "changeLayout"]>]> {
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
