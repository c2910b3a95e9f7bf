add_subdirectory(Dialect/Rt)
