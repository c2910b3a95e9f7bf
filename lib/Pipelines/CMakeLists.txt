add_pdop_library(PdOpPipelines
  Registration.cpp
  LINK
  PdOpConversion
  PdOpOneDNNToRuntime
  PdOpToOneDNN
  )
