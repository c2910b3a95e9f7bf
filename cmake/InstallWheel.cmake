# The target `wheel-contents` gathers the wheel's files in build/wheel:
#
#   pdop/                the package, as it is in build/python
#     bin/               pd-opt and pd-translate
#     include/           pdop.h
#     lib/               libpdop, libpd_runtime and their private libraries
#     licenses/          those of the libraries that these hold
#     runtimes/          what pd-compile links into a library
#   _pdop_commands.py    what starts pd-opt and pd-translate

add_custom_target(wheel-contents
  COMMAND Python::Interpreter ${PROJECT_SOURCE_DIR}/utils/gather_wheel.py
    ${PROJECT_BINARY_DIR}/python/pdop ${PROJECT_BINARY_DIR}/wheel
  VERBATIM)
add_dependencies(wheel-contents pd-opt pd-translate pd_runtime PdOpModelRuntimes
  PdOpPython)
