add_pdop_library(PdOpKernelDialect
  BandHazards.cpp
  BufferizableOpInterfaceImpl.cpp
  Kernel.cpp
  LINK PdOpDims PdOpRtDialect)
