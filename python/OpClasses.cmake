# Generates pdop.dialects.pd_op into the package.

file(GLOB families CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
  ${PROJECT_SOURCE_DIR}/include/PdOp/Dialect/PdOp/Ops/*.td)
list(TRANSFORM families REPLACE ".+" "include \"\\0\"\n")
list(JOIN families "" includes)
set(ops ${CMAKE_CURRENT_BINARY_DIR}/AllOps.td)
file(CONFIGURE OUTPUT ${ops} CONTENT "${includes}")

set(input -I ${PROJECT_SOURCE_DIR}/include -I ${MLIR_INCLUDE_DIRS} ${ops})
set(accessors ${package}/dialects/_pd_op_ops_gen.py)
set(records ${CMAKE_CURRENT_BINARY_DIR}/AllOps.json)
set(classes ${package}/dialects/pd_op.py)
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/generate_op_classes.py)

add_custom_command(OUTPUT ${accessors} ${records}
  COMMAND mlir-tblgen -gen-python-op-bindings -bind-dialect=pd_op ${input}
    -o ${accessors} -d ${ops}.d
  COMMAND llvm-tblgen --dump-json ${input} -o ${records}
  DEPENDS ${ops}
  DEPFILE ${ops}.d)
add_custom_command(OUTPUT ${classes}
  COMMAND Python::Interpreter ${generator} ${records} ${classes}
  DEPENDS ${generator} ${records})
add_custom_target(PdOpPythonOpClasses DEPENDS ${classes})
add_dependencies(PdOpPython PdOpPythonOpClasses)
