//===- Scan.td - Running totals along an axis --------------*- tablegen -*-===//

#ifndef PDOP_DIALECT_PDOP_OPS_SCAN_TD
#define PDOP_DIALECT_PDOP_OPS_SCAN_TD

include "PdOp/Dialect/PdOp/Base.td"

class PdOp_ScanOp<string mnemonic, string summaryText, string details, dag leading,
                  string example = "%x : (tensor<?x4xf32>)">
    : PdOp_Op<mnemonic, [Primitive]> {
  let summary = summaryText;
  let description = [{
    Each result leaves out the element at its own place if `exclusive`, and the scan
    starts at the far end if `reverse`. }] # details # "\n" # [{
    ```mlir
    %0 = pd_op.}] # mnemonic # " " # example # [{ -> tensor<?x4xf32>
    ```
  }];
  let arguments = !con(leading,
    (ins PdOp_Bool<"false">:$exclusive, PdOp_Bool<"false">:$reverse));
  let results = (outs PdOp_NumberTensor:$out);
}

def PdOp_CumsumOp : PdOp_ScanOp<"cumsum", "Running sums",
    "`axis` is constant. `flatten` first makes `x` a vector.",
    (ins PdOp_NumberTensor:$x, PdOp_IndexTensor:$axis, PdOp_Bool<"false">:$flatten),
    "%x, %axis : (tensor<?x4xf32>, tensor<1xi32>)">;

def PdOp_CumprodOp : PdOp_ScanOp<"cumprod", "Running products", "",
    (ins PdOp_NumberTensor:$x, PdOp_Int<"-1">:$dim)>;

def PdOp_LogcumsumexpOp : PdOp_ScanOp<"logcumsumexp",
    "Logarithms of running sums of exponentials",
    "`flatten` first makes `x` a vector. No result is below the least finite number.",
    (ins PdOp_FloatTensor:$x, PdOp_Int<"-1">:$axis, PdOp_Bool<"false">:$flatten)>;

class PdOp_RunningExtremumOp<string mnemonic, string extreme>
    : PdOp_Op<mnemonic, [Primitive]> {
  let summary = "The " # extreme # " element so far, and its index";
  let description = [{
    The last of equal elements wins, and a NaN beats every number.

    ```mlir
    %values, %indices = pd_op.}] # mnemonic # [{ %x {dtype = i64}
        : (tensor<?xf32>) -> (tensor<?xf32>, tensor<?xi64>)
    ```
  }];
  let arguments = (ins PdOp_NumberTensor:$x, PdOp_Int<"-1">:$axis,
    TypeAttrOf<AnyTypeOf<[I32, I64]>>:$dtype);
  let results = (outs PdOp_NumberTensor:$out, PdOp_IndexTensor:$indices);
}

def PdOp_CummaxOp : PdOp_RunningExtremumOp<"cummax", "greatest">;
def PdOp_CumminOp : PdOp_RunningExtremumOp<"cummin", "least">;

#endif // PDOP_DIALECT_PDOP_OPS_SCAN_TD
