# What `pd-compile` links into a model's library: for each architecture, the runtime
# and the running half of the C API. They go into the package, under `runtimes`.

set(PDOP_ARCHITECTURES aarch64 x86_64)
set(make_runtime ${PROJECT_SOURCE_DIR}/utils/make_runtime.py)
set(exports ${PROJECT_SOURCE_DIR}/lib/CAPI/exports.map)
add_custom_target(PdOpModelRuntimes ALL)

foreach(architecture IN LISTS PDOP_ARCHITECTURES)
  set(objects PdOpModelRuntime-${architecture})
  set(triple ${architecture}-conda-linux-gnu)
  add_library(${objects} OBJECT)
  target_compile_definitions(${objects} PRIVATE PDOP_VERSION="${PROJECT_VERSION}")
  # Other threads may be inside a library while the process exits.
  target_compile_options(${objects} PRIVATE --target=${triple} -fno-sanitize=all
    -fno-c++-static-destructors -fdata-sections -ffunction-sections)

  set(folder ${PROJECT_BINARY_DIR}/python/pdop/runtimes/${architecture})
  add_custom_command(OUTPUT ${folder}/runtime.o
    COMMAND Python::Interpreter ${make_runtime} --compiler ${CMAKE_CXX_COMPILER}
      --triple ${triple} --folder ${folder} $<TARGET_OBJECTS:${objects}>
    COMMAND ${CMAKE_COMMAND} -E copy ${exports} ${folder}
    DEPENDS ${make_runtime} ${exports} ${objects} $<TARGET_OBJECTS:${objects}>
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${objects}-linked DEPENDS ${folder}/runtime.o)
  add_dependencies(PdOpModelRuntimes ${objects}-linked)
endforeach()

function(pdop_add_to_model_runtime)
  foreach(architecture IN LISTS PDOP_ARCHITECTURES)
    target_sources(PdOpModelRuntime-${architecture} PRIVATE ${ARGN})
  endforeach()
endfunction()
