configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_library(staggered_bands MODULE Integration/Inputs/StaggeredBands.cpp)
add_subdirectory(unit)
add_subdirectory(fuzz)
