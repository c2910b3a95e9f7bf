add_pdop_library(PdOpExecution
  Compiler.cpp
  Entry.cpp
  InputFacts.cpp
  Model.cpp
  ObjectEmitter.cpp
  ObjectLoader.cpp
  PrivateModule.cpp
  Signature.cpp
  TargetCpu.cpp
  WeightBuffers.cpp
  LINK PdOpImport PdOpPipelines pd_runtime ${CMAKE_DL_LIBS})
