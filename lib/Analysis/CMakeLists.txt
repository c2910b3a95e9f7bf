# What the dialect's shape rules are written with.
add_pdop_library(PdOpSymbolic
  DimAtoms.cpp
  DimEmitter.cpp
  DimExpr.cpp
  DimFacts.cpp
  DimPrinter.cpp
  DimRange.cpp
  IndexArithmetic.cpp
  LeastRank.cpp
  ShapeContext.cpp
  ShapeTable.cpp
  SizeEmitter.cpp
  SizeLimits.cpp)

add_pdop_library(PdOpAnalysis
  Exactness.cpp
  RegionShapes.cpp
  RuntimeCheck.cpp
  ShapeAnalysis.cpp
  TypeRefinement.cpp
  LINK PdOpDialect)
