file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
add_pdop_library(PdOpDialect
  Constants.cpp
  Dialect.cpp
  Formula.cpp
  Interfaces.cpp
  Printable.cpp
  Window.cpp
  ${families}
  LINK PdOpDims)
