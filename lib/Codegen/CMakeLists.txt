add_pdop_library(PdOpCodegen
  ApproximateMath.cpp
  EmitKernels.cpp
  FormKernels.cpp
  FuseKernels.cpp
  HoistPadding.cpp
  Kernel.cpp
  KernelCost.cpp
  KernelFunction.cpp
  KernelModel.cpp
  PackWeights.cpp
  PlanMemory.cpp
  ScheduleKernels.cpp
  SimplifyBuffers.cpp
  Target.cpp
  TileEmitter.cpp
  TileReductions.cpp
  LINK PdOpAnalysis PdOpRtDialect PdOpTransforms)
