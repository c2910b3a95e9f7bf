file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
add_pdop_library(PdOpToLinalg
  ControlFlow.cpp
  Loops.cpp
  Lowering.cpp
  PdOpToLinalg.cpp
  ScalarFormula.cpp
  Scalars.cpp
  Sorter.cpp
  ${families}
  LINK PdOpConversion PdOpRtDialect PdOpTransforms)
