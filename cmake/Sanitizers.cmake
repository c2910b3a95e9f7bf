# Builds with AddressSanitizer and UndefinedBehaviorSanitizer, or with ThreadSanitizer.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "PDOP_SANITIZE needs Clang")
endif()

if(PDOP_SANITIZE STREQUAL thread)
  add_compile_options(-fsanitize=thread -O1 -gline-tables-only)
  add_link_options(-fsanitize=thread)
  return()
endif()

# Upstream's libraries are not instrumented, which rules out two checks.
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr,function)
add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer
  -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizer-ignorelist.txt)

# The runtime is shared, so that Python and mlir-cpu-runner can preload it.
execute_process(
  COMMAND ${CMAKE_CXX_COMPILER}
    -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
  OUTPUT_VARIABLE PDOP_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET PDOP_SANITIZER_RUNTIME PARENT_PATH runtime_folder)
add_link_options(${sanitizers} -shared-libasan LINKER:-rpath,${runtime_folder})
