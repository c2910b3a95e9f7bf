add_subdirectory(pd-opt)
