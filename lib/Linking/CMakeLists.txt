# LLD starts every back end of LLVM, for a link-time optimisation that we never ask
# for. Empty functions keep the others, and all assemblers, out of libpdop.
set(unused)
foreach(backend IN LISTS LLVM_TARGETS_TO_BUILD)
  list(APPEND unused ${backend}AsmParser)
  if(NOT backend MATCHES "^(AArch64|X86)$")
    list(APPEND unused
      ${backend}AsmPrinter ${backend}Target ${backend}TargetInfo ${backend}TargetMC)
  endif()
endforeach()
list(TRANSFORM unused REPLACE ".+" "void LLVMInitialize\\0(void) {}\n")
list(JOIN unused "" unused)
file(CONFIGURE OUTPUT UnusedBackends.c CONTENT "${unused}")
add_library(PdOpUnusedBackends OBJECT ${CMAKE_CURRENT_BINARY_DIR}/UnusedBackends.c)

add_pdop_library(PdOpLinking DataObject.cpp ModelLibrary.cpp
  LINK PdOpExecution $<TARGET_OBJECTS:PdOpUnusedBackends>
    ${LLVM_LIBRARY_DIR}/liblldELF.a ${LLVM_LIBRARY_DIR}/liblldCommon.a)
add_dependencies(PdOpLinking PdOpUnusedBackends)
