# Without sanitizers the target only replays files, which lit has it do.
add_executable(pd-fuzz-import ImportFuzzer.cpp ProgramMutator.cpp)
target_link_libraries(pd-fuzz-import PRIVATE PdOpImport MLIR LLVM)
add_dependencies(pd-fuzz-import PdOpGenerated)

if(PDOP_SANITIZE STREQUAL address)
  target_link_options(pd-fuzz-import PRIVATE -fsanitize=fuzzer)
  # What -fsanitize=fuzzer-no-link does, but with the same precompiled header.
  foreach(guided PdOpImport PdOpDialect PdOpDims PdOpAnalysis)
    target_compile_options(${guided} PRIVATE
      -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  endforeach()
else()
  target_sources(pd-fuzz-import PRIVATE ReplayMain.cpp)
endif()
