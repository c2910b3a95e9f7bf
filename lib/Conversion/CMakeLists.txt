add_pdop_library(PdOpConversion LoweredShapes.cpp LINK PdOpAnalysis)

add_subdirectory(OneDNNToRuntime)
add_subdirectory(PdOpToOneDNN)
add_subdirectory(PdOpToLinalg)
add_subdirectory(RtToLLVM)
