cmake_minimum_required(VERSION 3.29)
project(PdOp VERSION 0.1.0 LANGUAGES C CXX)

option(PDOP_ENABLE_ASSERTIONS "Keep assertions, also in MLIR's headers" ON)
option(PDOP_BUILD_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(MLIR 19.1 REQUIRED CONFIG)
list(APPEND CMAKE_MODULE_PATH
  ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR} ${PROJECT_SOURCE_DIR}/cmake)
include(AddPdOp)

add_subdirectory(include/PdOp)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(python)
if(PDOP_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
