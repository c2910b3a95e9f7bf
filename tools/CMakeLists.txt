add_subdirectory(pd-opt)
add_subdirectory(pd-translate)
