add_pdop_library(PdOpRtToLLVM
  CallLowering.cpp
  RtToLLVM.cpp
  SlotBuilder.cpp
  LINK PdOpDialect PdOpRtDialect)
