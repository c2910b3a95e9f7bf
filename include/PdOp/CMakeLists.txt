add_subdirectory(Dialect/OneDNN)
add_subdirectory(Dialect/Rt)
