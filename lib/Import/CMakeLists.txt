add_pdop_library(PdOpImport
  Attributes.cpp
  ControlFlow.cpp
  ErrorCollector.cpp
  FileReader.cpp
  Import.cpp
  Json.cpp
  Limits.cpp
  ModelFiles.cpp
  OpNames.cpp
  Program.cpp
  ResultTypes.cpp
  StoredIr.cpp
  Types.cpp
  ValueTable.cpp
  Weights.cpp
  LINK PdOpAnalysis)
target_link_libraries(PdOpImport PRIVATE simdjson::simdjson)
