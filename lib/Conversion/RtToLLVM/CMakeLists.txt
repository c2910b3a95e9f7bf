add_pdop_library(PdOpRtToLLVM
  Bfloat16.cpp
  CallLowering.cpp
  DotProducts.cpp
  RtToLLVM.cpp
  SlotBuilder.cpp
  LINK PdOpDialect PdOpKernelDialect PdOpRtDialect PdOpTarget)
