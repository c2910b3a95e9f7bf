file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
add_pdop_library(PdOpToLinalg
  Lowering.cpp
  PdOpToLinalg.cpp
  ScalarFormula.cpp
  Scalars.cpp
  ${families}
  LINK PdOpConversion PdOpTransforms)
