//===- Passes.td - The last step to LLVM -------------------*- tablegen -*-===//

#ifndef PDOP_CONVERSION_RTTOLLVM_PASSES_TD
#define PDOP_CONVERSION_RTTOLLVM_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertRtToLLVM : Pass<"convert-rt-to-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower a module that uses the runtime to the LLVM dialect";
  let description = [{
    Turns `rt` ops into the calls of `PdOp/Runtime/Abi.h`, and lowers the upstream
    dialects around them. Structured control flow must be gone. A failed `cf.assert`
    or runtime call makes the function return with an error; nothing aborts.
    `bf16` is stored as `i16` and computed in `f32`.

    Each public function becomes a `pdrt::EntryPoint`, and the weights move to the
    module attribute `rt.weights`. Under `standalone`, or if there is a `main` with
    no arguments or results, functions keep their signatures and the weights become
    globals.
  }];
  let options = [
    Option<"standalone", "standalone", "bool", "false", "Lower for mlir-cpu-runner">,
    Option<"cpu", "cpu", "std::string", [{"host"}], "LLVM's name for the target CPU">
  ];
  let dependentDialects = [
    "::mlir::LLVM::LLVMDialect", "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect", "::mlir::func::FuncDialect",
    "::mlir::vector::VectorDialect"
  ];
}

#endif // PDOP_CONVERSION_RTTOLLVM_PASSES_TD
