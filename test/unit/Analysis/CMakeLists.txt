add_pdop_unit_test(AnalysisTests ShapeRuleTest.cpp LINK PdOpAnalysis MLIR LLVM)
