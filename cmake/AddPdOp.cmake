# How PdOp's libraries are built.
#
# No archive links MLIR, so each final target chooses its copy: libpdop hides one
# inside itself, scripting uses the one in upstream's bindings, and the users of
# the CMake package link libMLIR.

add_compile_options(-Wall -Wextra -Wno-unused-parameter)
if(PDOP_ENABLE_ASSERTIONS)
  add_compile_options(-UNDEBUG)
endif()
# Assertions name their files, and the wheel must not name this machine's folders.
foreach(folder ${PROJECT_SOURCE_DIR} ${LLVM_INSTALL_PREFIX})
  add_compile_options(-ffile-prefix-map=${folder}/=)
endforeach()
include_directories(${PROJECT_SOURCE_DIR}/include)
# Generated code is not ours to warn about.
include_directories(SYSTEM
  ${PROJECT_BINARY_DIR}/include ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

add_custom_target(PdOpGenerated)

# pdop_tablegen(<file.td> <output> <generator and flags> [<output> <flags>]...)
function(pdop_tablegen source)
  set(outputs)
  while(ARGN)
    list(POP_FRONT ARGN output flags)
    separate_arguments(flags)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
    add_custom_command(OUTPUT ${output}
      COMMAND mlir-tblgen ${flags} --write-if-changed
        -I ${PROJECT_SOURCE_DIR}/include -I ${MLIR_INCLUDE_DIRS}
        ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output} -d ${output}.d
      DEPENDS ${source}
      DEPFILE ${output}.d)
    list(APPEND outputs ${output})
  endwhile()
  file(RELATIVE_PATH target ${PROJECT_SOURCE_DIR}
    ${CMAKE_CURRENT_SOURCE_DIR}/${source})
  string(MAKE_C_IDENTIFIER ${target} target)
  add_custom_target(${target} DEPENDS ${outputs})
  add_dependencies(PdOpGenerated ${target})
endfunction()

# Parsing upstream's headers is most of the build, so they are precompiled.
# The result embeds the build directory; ccache hashes the `.sum` file instead,
# which lets checkouts share objects.
set(precompiled
  mlir/Dialect/Affine/IR/AffineOps.h
  mlir/Dialect/Arith/IR/Arith.h
  mlir/Dialect/Func/IR/FuncOps.h
  mlir/Dialect/Linalg/IR/Linalg.h
  mlir/Dialect/Math/IR/Math.h
  mlir/Dialect/MemRef/IR/MemRef.h
  mlir/Dialect/SCF/IR/SCF.h
  mlir/Dialect/Tensor/IR/Tensor.h
  mlir/IR/ImplicitLocOpBuilder.h
  mlir/IR/Matchers.h
  mlir/Pass/Pass.h
  mlir/Transforms/DialectConversion.h)
list(TRANSFORM precompiled REPLACE ".+" "<\\0>")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Empty.cpp CONTENT "")
file(CONFIGURE
  OUTPUT ${PROJECT_BINARY_DIR}/CMakeFiles/PdOpPrecompiled.dir/cmake_pch.hxx.pch.sum
  CONTENT "${MLIR_DIR} ${LLVM_PACKAGE_VERSION} ${precompiled}")
add_library(PdOpPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Empty.cpp)
target_precompile_headers(PdOpPrecompiled PRIVATE ${precompiled})
set_target_properties(PdOpPrecompiled PROPERTIES CXX_COMPILER_LAUNCHER "")
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
  target_compile_options(PdOpPrecompiled PRIVATE
    "SHELL:-Xclang -fno-pch-timestamp")
endif()

# add_pdop_library(<name> <source>... [LINK <library>...])
function(add_pdop_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  target_precompile_headers(${name} REUSE_FROM PdOpPrecompiled)
  add_dependencies(${name} PdOpGenerated)
  set_property(GLOBAL APPEND PROPERTY PDOP_LIBRARIES ${name})
endfunction()
