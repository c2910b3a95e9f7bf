pdop_tablegen(Dialect.td
  Dialect.h.inc -gen-dialect-decls
  Dialect.cpp.inc -gen-dialect-defs
  Attributes.h.inc -gen-attrdef-decls
  Attributes.cpp.inc -gen-attrdef-defs
  Enums.h.inc -gen-enum-decls
  Enums.cpp.inc -gen-enum-defs)
pdop_tablegen(Interfaces.td
  Interfaces.h.inc -gen-op-interface-decls
  Interfaces.cpp.inc -gen-op-interface-defs)

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Ops)
file(GLOB families CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} Ops/*.td)
foreach(family ${families})
  cmake_path(REMOVE_EXTENSION family)
  pdop_tablegen(${family}.td
    ${family}.h.inc -gen-op-decls
    ${family}.cpp.inc -gen-op-defs)
endforeach()
