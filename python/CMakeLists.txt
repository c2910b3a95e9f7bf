find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind 2.12 REQUIRED CONFIG HINTS ${Python_SITELIB}/nanobind/cmake)
find_library(MLIR_PYTHON_CAPI MLIRPythonCAPI REQUIRED NO_DEFAULT_PATH
  PATHS ${Python_SITELIB}/mlir/_mlir_libs)

# The package is assembled from links, so an edit to Python needs no build.
set(package ${PROJECT_BINARY_DIR}/python/pdop)
file(GLOB_RECURSE package_files CONFIGURE_DEPENDS
  RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pdop pdop/*.py pdop/*.pyi pdop/py.typed)
foreach(file IN LISTS package_files)
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY ${package}/${folder})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pdop/${file} ${package}/${file}
    SYMBOLIC)
endforeach()
configure_file(pd-run.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/pd-run @ONLY)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/_pdop_startup.py
  ${CMAKE_CURRENT_BINARY_DIR}/sitecustomize.py SYMBOLIC)

# The libraries are where the wheel has them. pd_onednn has no code: through it,
# _libraries.py binds oneDNN to our OpenMP, and leaves the runtime's malloc alone.
file(MAKE_DIRECTORY ${package}/lib)
file(CREATE_LINK ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libpd_runtime.so
  ${package}/lib/libpd_runtime.so SYMBOLIC)
add_library(pd_onednn MODULE ${PROJECT_BINARY_DIR}/Empty.cpp)
pdop_link_onednn(pd_onednn)
set_target_properties(pd_onednn PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package}/lib)

# Each MLIR type id must exist once in a process, so the module uses the MLIR
# inside upstream's bindings and never libMLIR. The archive after it supplies
# what those bindings leave out; it is named as a file, because its target would
# bring the rest of MLIR along.
nanobind_add_module(PdOpPython NB_SUPPRESS_WARNINGS NOSTRIP
  NativeModule.cpp TraitNames.cpp)
target_sources(PdOpPython PRIVATE Checks.cpp ConstantBytes.cpp OpQueries.cpp
  PassRunner.cpp Rewriting.cpp SymbolicShapes.cpp)
target_link_libraries(PdOpPython PRIVATE PdOpExecution
  ${MLIR_PYTHON_CAPI} $<TARGET_FILE:MLIRMathTransforms> LLVM)
target_link_options(PdOpPython PRIVATE # See TraitNames.cpp.
  LINKER:--wrap=_ZN4mlir6detail22FallbackTypeIDResolver22registerImplicitTypeIDEN4llvm9StringRefE)
add_dependencies(PdOpPython PdOpGenerated)
set_target_properties(PdOpPython PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package})
include(OpClasses.cmake)
