pdop_tablegen(Rt.td
  Rt.h.inc -gen-op-decls
  Rt.cpp.inc -gen-op-defs
  RtDialect.h.inc -gen-dialect-decls
  RtDialect.cpp.inc -gen-dialect-defs)
