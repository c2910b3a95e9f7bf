file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
add_pdop_library(PdOpToLinalg
  Loops.cpp
  Lowering.cpp
  LoweringRules.cpp
  PdOpToLinalg.cpp
  ScalarFormula.cpp
  Scalars.cpp
  Sorter.cpp
  ${families}
  LINK PdOpConversion PdOpKernelDialect)
