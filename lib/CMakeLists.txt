add_subdirectory(Dialect/Rt)
add_subdirectory(Execution)
add_subdirectory(Import)
add_subdirectory(Runtime)
