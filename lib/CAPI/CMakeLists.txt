set(running
  Running/Boundary.cpp Running/Handle.cpp Running/Limits.cpp Running/Run.cpp)
pdop_add_to_model_runtime(${running} Open.cpp)
add_library(PdOpRunningCAPI OBJECT ${running})
target_compile_definitions(PdOpRunningCAPI PRIVATE PDOP_VERSION="${PROJECT_VERSION}")

add_library(PdOpCAPI OBJECT Compile.cpp Recovery.cpp Settings.cpp WriteLibrary.cpp)
target_precompile_headers(PdOpCAPI REUSE_FROM PdOpPrecompiled)
add_dependencies(PdOpCAPI PdOpGenerated)

# Upstream's targets would bring libLLVM.so along, so its archives are named as
# files. The linker takes only what is used.
file(GLOB upstream ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
add_library(pdop SHARED)
target_link_libraries(pdop PRIVATE PdOpCAPI PdOpRunningCAPI PdOpTools PdOpLinking
  ${upstream} ${LLVM_LIBRARY_DIR}/libz.a ${LLVM_LIBRARY_DIR}/libzstd.a rt)
target_link_options(pdop PRIVATE LINKER:--gc-sections LINKER:--icf=safe)
pdop_export_only(pdop exports.map)
pdop_make_self_contained(pdop $ORIGIN)
