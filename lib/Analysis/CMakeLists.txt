add_pdop_library(PdOpAnalysis
  Epilogues.cpp
  Exactness.cpp
  RegionShapes.cpp
  RuntimeCheck.cpp
  ShapeAnalysis.cpp
  TypeRefinement.cpp
  LINK PdOpDialect)
