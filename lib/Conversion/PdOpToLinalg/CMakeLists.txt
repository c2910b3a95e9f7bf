file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
add_pdop_library(PdOpToLinalg
  Lowering.cpp
  PdOpToLinalg.cpp
  Scalars.cpp
  ${families}
  LINK PdOpConversion PdOpTransforms)
