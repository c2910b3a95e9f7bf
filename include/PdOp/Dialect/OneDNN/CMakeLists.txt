pdop_tablegen(OneDNNBase.td
  OneDNNDialect.h.inc -gen-dialect-decls
  OneDNNDialect.cpp.inc -gen-dialect-defs
  OneDNNEnums.h.inc -gen-enum-decls
  OneDNNEnums.cpp.inc -gen-enum-defs
  OneDNNAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=onednn"
  OneDNNAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=onednn")
pdop_tablegen(OneDNNOps.td
  OneDNNOps.h.inc -gen-op-decls
  OneDNNOps.cpp.inc -gen-op-defs)
