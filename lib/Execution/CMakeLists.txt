add_pdop_library(PdOpExecution
  BuildId.cpp
  CacheKey.cpp
  CompileCache.cpp
  Compiler.cpp
  DeadWeights.cpp
  Entry.cpp
  FatalErrors.cpp
  InputFacts.cpp
  ModelImage.cpp
  ModuleParts.cpp
  ObjectEmitter.cpp
  ObjectLoader.cpp
  PartCompiler.cpp
  PrivateModule.cpp
  RuntimeSymbols.cpp
  WeightBuffers.cpp
  LINK PdOpImport PdOpPipelines PdOpRuntime ${CMAKE_DL_LIBS})
# BuildId.cpp reads this hash.
target_link_options(PdOpExecution INTERFACE LINKER:--build-id=sha1)
