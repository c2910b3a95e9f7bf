add_pdop_library(PdOpRtDialect Rt.cpp)
