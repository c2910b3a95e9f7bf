# What `cmake --install` installs: the CMake package `PdOp`.

include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY PDOP_LIBRARIES)
# Compiled models are run through libpdop.
list(REMOVE_ITEM libraries PdOpExecution PdOpLinking)
install(TARGETS ${libraries} pd-opt pd-translate pd_runtime pdop EXPORT PdOpTargets
  RUNTIME DESTINATION bin
  LIBRARY DESTINATION lib
  ARCHIVE DESTINATION lib
  INCLUDES DESTINATION include)
install(FILES ${PDOP_PRIVATE_LIBRARIES} DESTINATION lib)
install(FILES include/PdOp-c/pdop.h DESTINATION include)
install(DIRECTORY include/PdOp ${PROJECT_BINARY_DIR}/include/PdOp
  DESTINATION include
  FILES_MATCHING
  PATTERN *.def PATTERN *.h PATTERN *.h.inc PATTERN *.td
  PATTERN CMakeFiles EXCLUDE)

set(destination lib/cmake/PdOp)
install(EXPORT PdOpTargets NAMESPACE PdOp:: DESTINATION ${destination})
configure_package_config_file(cmake/PdOpConfig.cmake.in cmake/PdOpConfig.cmake
  INSTALL_DESTINATION ${destination})
write_basic_package_version_file(cmake/PdOpConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/cmake/PdOpConfig.cmake
  ${PROJECT_BINARY_DIR}/cmake/PdOpConfigVersion.cmake
  DESTINATION ${destination})
