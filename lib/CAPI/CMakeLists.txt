add_library(PdOpCAPI OBJECT Boundary.cpp Compile.cpp Run.cpp Settings.cpp)
target_precompile_headers(PdOpCAPI REUSE_FROM PdOpPrecompiled)
set_source_files_properties(Boundary.cpp PROPERTIES
  COMPILE_DEFINITIONS PDOP_VERSION="${PROJECT_VERSION}")
add_dependencies(PdOpCAPI PdOpGenerated)

# Upstream's targets would bring libLLVM.so along, so its archives are named as
# files. The linker takes only what is used.
file(GLOB upstream ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
add_library(pdop SHARED)
target_link_libraries(pdop PRIVATE PdOpCAPI PdOpTools PdOpExecution ${upstream}
  ${LLVM_LIBRARY_DIR}/libz.a ${LLVM_LIBRARY_DIR}/libzstd.a rt)
target_link_options(pdop PRIVATE LINKER:--gc-sections LINKER:--icf=safe)
pdop_export_only(pdop exports.map)
pdop_make_self_contained(pdop $ORIGIN)
