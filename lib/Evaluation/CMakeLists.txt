add_pdop_library(PdOpEvaluation
  FoldConstants.cpp
  Interpreter.cpp
  Scalars.cpp
  Tensors.cpp
  Words.cpp
  LINK PdOpToLinalg)
