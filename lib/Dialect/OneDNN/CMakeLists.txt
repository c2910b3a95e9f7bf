add_pdop_library(PdOpOneDNNDialect
  BufferizableOpInterfaceImpl.cpp
  OneDNNDialect.cpp
  OneDNNOps.cpp)
