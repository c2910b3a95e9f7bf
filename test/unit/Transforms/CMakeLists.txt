add_pdop_unit_test(TransformsTests
  DecomposeTest.cpp
  MinCutTest.cpp
  LINK PdOpTransforms MLIR LLVM)
target_include_directories(TransformsTests PRIVATE ${PROJECT_SOURCE_DIR}/lib)
add_dependencies(TransformsTests PdOpGenerated)
