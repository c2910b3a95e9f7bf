set(schema ${CMAKE_CURRENT_BINARY_DIR}/Schema.pb-c)
add_custom_command(OUTPUT ${schema}.c ${schema}.h
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/protoc --c_out=. -I ${CMAKE_CURRENT_SOURCE_DIR}/Legacy
    Schema.proto
  DEPENDS Legacy/Schema.proto)
set_source_files_properties(${schema}.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

add_pdop_library(PdOpImport
  ${schema}.c
  Attributes.cpp
  Complex.cpp
  ControlFlow.cpp
  Drafts.cpp
  ErrorCollector.cpp
  FileReader.cpp
  Import.cpp
  Json.cpp
  Legacy/Description.cpp
  Legacy/Importer.cpp
  Legacy/Regions.cpp
  Legacy/RetiredRules.cpp
  Legacy/Rules.cpp
  Legacy/RuleTable.cpp
  Legacy/SpecialRules.cpp
  Legacy/Translation.cpp
  Limits.cpp
  ModelFiles.cpp
  OpNames.cpp
  Program.cpp
  RaggedArrays.cpp
  ResultTypes.cpp
  StoredIr.cpp
  Types.cpp
  ValueTable.cpp
  Weights.cpp
  LINK PdOpAnalysis)
target_include_directories(PdOpImport PRIVATE .)
target_include_directories(PdOpImport SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(PdOpImport PRIVATE protobuf-c::protobuf-c simdjson::simdjson)
