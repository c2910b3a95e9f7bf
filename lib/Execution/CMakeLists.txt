add_pdop_library(PdOpExecution
  BuildId.cpp
  CacheKey.cpp
  CompileCache.cpp
  Compiler.cpp
  DeadWeights.cpp
  Entry.cpp
  InputFacts.cpp
  Model.cpp
  ModelImage.cpp
  ModelSource.cpp
  ObjectEmitter.cpp
  ObjectLoader.cpp
  Signature.cpp
  TargetCpu.cpp
  WeightBuffers.cpp
  LINK PdOpImport PdOpPipelines pd_runtime ${CMAKE_DL_LIBS})
# BuildId.cpp reads this hash.
target_link_options(PdOpExecution INTERFACE LINKER:--build-id=sha1)
