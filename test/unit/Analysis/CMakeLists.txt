add_pdop_unit_test(AnalysisTests
  DimEmitterTest.cpp
  DimExprTest.cpp
  DimFactsTest.cpp
  RandomDims.cpp
  ShapeRuleTest.cpp
  LINK PdOpAnalysis MLIR LLVM)
