add_pdop_library(PdOpOneDNNToRuntime OneDNNToRuntime.cpp
  LINK PdOpOneDNNDialect PdOpRtDialect)
