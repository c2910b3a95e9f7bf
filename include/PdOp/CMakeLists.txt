add_subdirectory(Dialect/PdOp)
add_subdirectory(Conversion/OneDNNToRuntime)
add_subdirectory(Dialect/OneDNN)
add_subdirectory(Dialect/Rt)
