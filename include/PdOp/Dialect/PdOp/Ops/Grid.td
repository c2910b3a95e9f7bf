//===- Grid.td - Ops that count along axes -----------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_GRID_TD
#define PDOP_DIALECT_PDOP_OPS_GRID_TD

include "PdOp/Dialect/PdOp/Base.td"

def PdOp_ArangeOp : PdOp_Op<"arange", [Primitive]> {
  let summary = "Evenly spaced numbers";
  let description = [{
    Goes from `start` by `step`, and stops before `end`. Each has one element,
    which is converted to `dtype` first. Element i is `start + i * step`, where
    Paddle adds up the steps and so rounds differently.

    ```mlir
    %0 = pd_op.arange %start, %end, %step {dtype = i64}
        : (tensor<1xi64>, tensor<i64>, tensor<1xi64>) -> tensor<?xi64>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$start, PdOp_NumberTensor:$end,
    PdOp_NumberTensor:$step, TypeAttrOf<AnyTypeOf<[F32, F64, I32, I64]>>:$dtype);
  let results = (outs PdOp_NumberTensor:$out);
  let extraClassDeclaration = [{
    /// The length, unless only running the op reveals it.
    std::optional<DimExpr> getLength(ShapeTable &shapes);
    /// Far more than fits in memory, and exact as a `double`.
    static constexpr double kMaxLength = 0x1p48;
  }];
}

def PdOp_EyeOp : PdOp_Op<"eye", [Composite]> {
  let summary = "A matrix with ones on its diagonal and zeros elsewhere";
  let description = [{
    Each extent is an integer or a constant float. -1 columns make it square.

    ```mlir
    %0 = pd_op.eye %rows, %columns {dtype = f32}
        : (tensor<i64>, tensor<i64>) -> tensor<?x?xf32>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$num_rows,
    PdOp_NumberTensor:$num_columns, PdOp_DTypeAttr:$dtype);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_DiagOp : PdOp_Op<"diag", [Composite]> {
  let summary = "Makes a diagonal matrix, or takes a matrix's diagonal";
  let description = [{
    The diagonal lies `offset` places above the main one. A scalar or a vector is
    laid on it, in a square of `padding_value`. From a matrix it is taken.

    ```mlir
    %0 = pd_op.diag %x {offset = 1} : (tensor<2xf32>) -> tensor<3x3xf32>
    ```
  }];
  let arguments = (ins PdOp_Tensor:$x, PdOp_Int<"0">:$offset,
    PdOp_Real<"0.0">:$padding_value);
  let results = (outs PdOp_Tensor:$out);
}

def PdOp_MeshgridOp : PdOp_Op<"meshgrid", [Composite]> {
  let summary = "The coordinates of every point of a grid";
  let description = [{
    Result i repeats input i along every axis but the i-th. A scalar counts as a
    vector of one element.

    ```mlir
    %0:2 = pd_op.meshgrid [%x, %y]
        : (tensor<?xf32>, tensor<3xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>)
    ```
  }];
  let arguments = (ins Variadic<PdOp_Tensor>:$inputs);
  let results = (outs Variadic<PdOp_Tensor>:$out);
  let assemblyFormat = [{
    ` ` `[` $inputs `]` attr-dict `:` functional-type(operands, results)
  }];
}

def PdOp_SequenceMaskOp : PdOp_Op<"sequence_mask", [Composite]> {
  let summary = "For each length, a vector of that many ones and then zeros";
  let description = [{
    The vectors have `max_len` elements or, if that is negative, as many as the
    greatest length.

    ```mlir
    %0 = pd_op.sequence_mask %lengths, %max_len {out_dtype = i64}
        : (tensor<?xi64>, tensor<1xi32>) -> tensor<?x?xi64>
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_IndexTensor:$max_len,
    PdOp_DTypeAttr:$out_dtype);
  let results = (outs PdOp_Tensor:$y);
}

#endif // PDOP_DIALECT_PDOP_OPS_GRID_TD
