pdop_tablegen(Kernel.td
  Kernel.h.inc -gen-op-decls
  Kernel.cpp.inc -gen-op-defs
  KernelAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=kernel"
  KernelAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=kernel"
  KernelDialect.h.inc "-gen-dialect-decls -dialect=kernel"
  KernelDialect.cpp.inc "-gen-dialect-defs -dialect=kernel")
