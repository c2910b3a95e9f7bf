add_pdop_unit_test(DimsTests
  DimEmitterTest.cpp
  DimExprTest.cpp
  DimFactsTest.cpp
  RandomDims.cpp
  LINK PdOpDims MLIR LLVM)
