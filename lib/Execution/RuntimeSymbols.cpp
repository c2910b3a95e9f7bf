//===- RuntimeSymbols.cpp - What compiled code may link to ----------------===//
//
// libpdop hides all of these, and the process's own symbols are not ours to
// use.
//
//===----------------------------------------------------------------------===//

#include "RuntimeSymbols.h"

#include "PdOp/Runtime/OneDNNAbi.h"
#include "PdOp/Runtime/Print.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

using namespace mlir;

/// LLVM calls these where the CPU has no instruction. Only their addresses are
/// taken here, so their types do not matter.
extern "C" {
void __extendhfsf2();
void __powidf2();
void __powisf2();
void __truncdfbf2();
void __truncdfhf2();
void __truncsfbf2();
void __truncsfhf2();
} // extern "C"

void *pdop::findRuntimeSymbol(llvm::StringRef name) {
#define PDOP_SYMBOL(function) {#function, reinterpret_cast<void *>(&(function))}
  static const std::pair<llvm::StringLiteral, void *> symbols[] = {
      PDOP_SYMBOL(pdrtAllocate),
      PDOP_SYMBOL(pdrtBinary),
      PDOP_SYMBOL(pdrtConvolution),
      PDOP_SYMBOL(pdrtCount),
      PDOP_SYMBOL(pdrtDeconvolution),
      PDOP_SYMBOL(pdrtDrawKey),
      PDOP_SYMBOL(pdrtEndIteration),
      PDOP_SYMBOL(pdrtEnterLoop),
      PDOP_SYMBOL(pdrtFail),
      PDOP_SYMBOL(pdrtInput),
      PDOP_SYMBOL(pdrtLaunch),
      PDOP_SYMBOL(pdrtLaunchBands),
      PDOP_SYMBOL(pdrtLaunchInBand),
      PDOP_SYMBOL(pdrtLeaveLoop),
      PDOP_SYMBOL(pdrtMatmul),
      PDOP_SYMBOL(pdrtMoveWindow),
      PDOP_SYMBOL(pdrtOutput),
      PDOP_SYMBOL(pdrtPlanArena),
      PDOP_SYMBOL(pdrtPooling),
      PDOP_SYMBOL(pdrtResize),
      PDOP_SYMBOL(pdrtWeights),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintBF16),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintF16),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintF32),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintF64),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintI1),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintI8),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintI16),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintI32),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintI64),
      PDOP_SYMBOL(_mlir_ciface_pdrtPrintU8),
      PDOP_SYMBOL(__extendhfsf2),
      PDOP_SYMBOL(__powidf2),
      PDOP_SYMBOL(__powisf2),
      PDOP_SYMBOL(__truncdfbf2),
      PDOP_SYMBOL(__truncdfhf2),
      PDOP_SYMBOL(__truncsfbf2),
      PDOP_SYMBOL(__truncsfhf2),
  };
#undef PDOP_SYMBOL
  for (auto [symbol, address] : symbols)
    if (symbol == name)
      return address;
  // A lookup in libm goes on to libc.
  static void *const mathLibrary = dlopen(LIBM_SO, RTLD_LAZY);
  return dlsym(mathLibrary, name.str().c_str());
}
