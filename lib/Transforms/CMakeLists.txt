add_pdop_library(PdOpTransforms
  AutoLayout.cpp
  DeadOps.cpp
  Decompose.cpp
  FoldShapes.cpp
  FoldWeights.cpp
  Fuse.cpp
  HoistInvariants.cpp
  InferSymbolicShapes.cpp
  LayoutChoice.cpp
  MinCut.cpp
  ReifyShapes.cpp
  ScaleShift.cpp
  ShapeTensors.cpp
  SimplifyDims.cpp
  Transposes.cpp
  LINK PdOpAnalysis)
