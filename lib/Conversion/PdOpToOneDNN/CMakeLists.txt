file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
add_pdop_library(PdOpToOneDNN
  AxisMap.cpp
  Epilogue.cpp
  PdOpToOneDNN.cpp
  PostOps.cpp
  Primitives.cpp
  ${families}
  LINK PdOpConversion PdOpOneDNNDialect)
