find_package(nanobind 2.12 REQUIRED CONFIG HINTS ${Python_SITELIB}/nanobind/cmake)

# The package is assembled from links, so an edit to Python needs no build.
set(package ${PROJECT_BINARY_DIR}/python/pdop)
file(GLOB_RECURSE stale LIST_DIRECTORIES false ${package}/*)
foreach(file IN LISTS stale)
  if(IS_SYMLINK ${file})
    file(REMOVE ${file})
  endif()
endforeach()

function(pdop_add_to_package folder)
  file(MAKE_DIRECTORY ${package}/${folder})
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${folder}/${name} SYMBOLIC)
  endforeach()
endfunction()

file(GLOB_RECURSE package_files CONFIGURE_DEPENDS
  RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/pdop pdop/*.py pdop/*.pyi pdop/py.typed)
foreach(file IN LISTS package_files)
  cmake_path(GET file PARENT_PATH folder)
  pdop_add_to_package(./${folder} ${CMAKE_CURRENT_SOURCE_DIR}/pdop/${file})
endforeach()
set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set(lib ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
pdop_add_to_package(bin ${bin}/pd-opt ${bin}/pd-translate)
pdop_add_to_package(include ${PROJECT_SOURCE_DIR}/include/PdOp-c/pdop.h)
pdop_add_to_package(lib ${lib}/libpdop.so ${lib}/libpd_runtime.so
  ${lib}/libpdop_upstream.so ${PDOP_PRIVATE_LIBRARIES})

function(pdop_add_command name module)
  configure_file(command.in ${bin}/${name} @ONLY)
endfunction()
pdop_add_command(pd-compile _compile_cli)
pdop_add_command(pd-run _cli)

# Each MLIR type id must exist once in a process, so scripting uses the MLIR inside
# upstream's bindings. That package is optional, so this empty library names it as
# an auxiliary one, which the loader brings into the module's scope if it is there.
add_library(pdop_upstream SHARED ${PROJECT_BINARY_DIR}/Empty.cpp)
target_link_options(pdop_upstream PRIVATE
  LINKER:--auxiliary=libMLIRPythonCAPI.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR})
pdop_make_self_contained(pdop_upstream $ORIGIN)

# The archive supplies what those bindings leave out. It is named as a file,
# because its target would bring the rest of MLIR along.
nanobind_add_module(PdOpPython NB_SUPPRESS_WARNINGS NOSTRIP
  Checks.cpp ConstantBytes.cpp NativeModule.cpp OpQueries.cpp PassRunner.cpp
  Rewriting.cpp SymbolicShapes.cpp TraitNames.cpp)
target_link_libraries(PdOpPython PRIVATE PdOpExecution $<TARGET_FILE:MLIRMathTransforms>)
target_link_options(PdOpPython PRIVATE
  LINKER:--push-state,--no-as-needed,$<TARGET_FILE:pdop_upstream>,--pop-state)
target_link_options(PdOpPython PRIVATE # See TraitNames.cpp.
  LINKER:--wrap=_ZN4mlir6detail22FallbackTypeIDResolver22registerImplicitTypeIDEN4llvm9StringRefE)
add_dependencies(PdOpPython PdOpGenerated pdop_upstream)
set_target_properties(PdOpPython PROPERTIES
  OUTPUT_NAME _native
  LIBRARY_OUTPUT_DIRECTORY ${package}/_script)
pdop_make_self_contained(PdOpPython $ORIGIN/../lib)
include(OpClasses.cmake)
