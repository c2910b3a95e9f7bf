add_pdop_library(PdOpToOneDNN
  Arithmetic.cpp
  AxisMap.cpp
  CostModel.cpp
  Epilogue.cpp
  PdOpToOneDNN.cpp
  PostOps.cpp
  Primitives.cpp
  LINK PdOpConversion PdOpOneDNNDialect)
