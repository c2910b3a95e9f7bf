add_pdop_library(PdOpConversion LoweredShapes.cpp LINK PdOpTransforms)

add_subdirectory(OneDNNToRuntime)
add_subdirectory(PdOpToOneDNN)
add_subdirectory(PdOpToLinalg)
add_subdirectory(RtToLLVM)
