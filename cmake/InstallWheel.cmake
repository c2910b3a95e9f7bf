# What the wheel holds. The prefix is an environment's site-packages:
#
#   lib/                      libMLIR, libLLVM, oneDNN and OpenMP, from conda-forge
#     python3.12/site-packages/
#       mlir/_mlir_libs/      upstream's bindings
#       pdop/                 the package and its native module
#         bin/                pd-opt and pd-translate
#         lib/                libpd_runtime, libpd_onednn and simdjson
#       _pdop_commands.py     what starts the three commands
#       _pdop_startup.py      what pdop.pth runs as Python starts

set_property(TARGET PdOpPython PROPERTY INSTALL_RPATH
  $ORIGIN/lib $ORIGIN/../mlir/_mlir_libs $ORIGIN/../../..)
set_property(TARGET pd-opt pd-translate PROPERTY INSTALL_RPATH
  $ORIGIN/../lib $ORIGIN/../../../..)
set_property(TARGET pd_runtime pd_onednn PROPERTY INSTALL_RPATH $ORIGIN/../../../..)
# As in conda's own libraries, these paths outrank LD_LIBRARY_PATH. Python's paths
# are then searched too, which serves a virtual environment on top of conda's.
set_property(TARGET PdOpPython pd-opt pd-translate pd_runtime pd_onednn
  APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

install(TARGETS PdOpPython DESTINATION pdop)
install(TARGETS pd-opt pd-translate DESTINATION pdop/bin)
install(TARGETS pd_runtime pd_onednn DESTINATION pdop/lib)
file(CONFIGURE OUTPUT pdop.pth CONTENT "import _pdop_startup\n")
install(FILES
  python/_pdop_commands.py python/_pdop_startup.py ${PROJECT_BINARY_DIR}/pdop.pth
  DESTINATION .)

# simdjson's ABI changes with most releases, so the wheel brings its own.
find_package(simdjson REQUIRED CONFIG)
install(FILES $<TARGET_FILE:simdjson::simdjson> DESTINATION pdop/lib
  RENAME $<TARGET_SONAME_FILE_NAME:simdjson::simdjson>)

# The built package is generated files and links to sources, and
# install(DIRECTORY) would keep the links.
install(CODE "set(package \"${PROJECT_BINARY_DIR}/python\")")
install(CODE [[
  file(GLOB_RECURSE files RELATIVE "${package}" "${package}/pdop/*")
  list(FILTER files EXCLUDE REGEX "/__pycache__/|\\.(so|d)$")
  foreach(file IN LISTS files)
    file(REAL_PATH "${package}/${file}" source)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET file FILENAME name)
    file(INSTALL "${source}" DESTINATION "${CMAKE_INSTALL_PREFIX}/${folder}"
      RENAME "${name}")
  endforeach()
]])

# conda-forge's MLIR lists the sources of its bindings without shipping them, and
# CMake reports each as an error when scikit-build-core asks it for the targets.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX ^MLIRPython)
set_target_properties(${imported} PROPERTIES INTERFACE_SOURCES "")
