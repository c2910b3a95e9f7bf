add_pdop_library(PdOpRtToLLVM
  Bfloat16.cpp
  CallLowering.cpp
  RtToLLVM.cpp
  SlotBuilder.cpp
  LINK PdOpDialect PdOpRtDialect)
