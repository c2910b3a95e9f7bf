//===- TraitNames.cpp - One id for each op trait --------------------------===//
//
// MLIR identifies a trait by its type's name, as the compiler spells it. The
// bindings were built by GCC and keep some of their ids private, so with
// Clang's spelling they would not see that an op of ours is, say, a terminator.
// The linker routes this module's look-ups through here to respell them.
//
//===----------------------------------------------------------------------===//

#include "mlir/Support/TypeID.h"
#include "llvm/ADT/Twine.h"

#define PDOP_REGISTER_TYPE_ID                                                  \
  "_ZN4mlir6detail22FallbackTypeIDResolver22registerImplicitTypeIDEN4llvm9Str" \
  "ingRefE"

mlir::TypeID
registerTypeName(llvm::StringRef name) asm("__real_" PDOP_REGISTER_TYPE_ID);
mlir::TypeID
respellTypeName(llvm::StringRef name) asm("__wrap_" PDOP_REGISTER_TYPE_ID);

mlir::TypeID respellTypeName(llvm::StringRef name) {
  if (!name.consume_back("<Empty>"))
    return registerTypeName(name);
  // MLIR keeps the name for as long as the process runs.
  return registerTypeName(*new std::string(
      (name + "<mlir::TypeID::get<" + name + ">()::Empty>").str()));
}
