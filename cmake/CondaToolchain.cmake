# A wheel is built with the conda environment of the Python that pip runs in,
# whether or not it is activated and however the build is isolated.

execute_process(
  COMMAND ${Python_EXECUTABLE} -c "import sys; print(sys.base_prefix)"
  OUTPUT_VARIABLE conda_prefix OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)

set(missing)
foreach(file
    bin/clang++ bin/ld.lld include/dnnl.hpp include/simdjson.h
    lib/cmake/mlir/MLIRConfig.cmake lib/libomp.so
    lib/python3.12/site-packages/mlir/_mlir_libs
    lib/python3.12/site-packages/nanobind)
  if(NOT EXISTS ${conda_prefix}/${file})
    string(APPEND missing "  ${file}\n")
  endif()
endforeach()
if(missing)
  message(FATAL_ERROR
    "PdOp is built with packages from conda-forge, and ${conda_prefix} lacks:\n"
    "${missing}"
    "In a checkout of PdOp, make an environment that has them, and run pip there:\n"
    "  micromamba create -f environment.yml\n"
    "  micromamba activate pdop\n")
endif()

set(CMAKE_C_COMPILER ${conda_prefix}/bin/clang CACHE FILEPATH "")
set(CMAKE_CXX_COMPILER ${conda_prefix}/bin/clang++ CACHE FILEPATH "")
set(CMAKE_LINKER_TYPE LLD)
list(PREPEND CMAKE_PREFIX_PATH ${conda_prefix})

set(conda_packages ${conda_prefix}/lib/python3.12/site-packages)
set(nanobind_DIR ${conda_packages}/nanobind/cmake CACHE PATH "")
set(MLIR_PYTHON_CAPI ${conda_packages}/mlir/_mlir_libs/libMLIRPythonCAPI.so
  CACHE FILEPATH "")

# Assertions name their files, and the wheel must not name this machine's folders.
foreach(folder ${CMAKE_SOURCE_DIR} ${CMAKE_BINARY_DIR} ${conda_prefix})
  add_compile_options(-ffile-prefix-map=${folder}/=)
endforeach()
