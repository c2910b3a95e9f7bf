# What lets PdOp's binaries share a process with any other library: they export
# only their own names, and use private copies of all but the C library.

set(make_private ${PROJECT_SOURCE_DIR}/utils/make_private.py)
set(carried
  ${LLVM_LIBRARY_DIR}/libgcc_s.so.1
  ${LLVM_LIBRARY_DIR}/libstdc++.so.6
  $<TARGET_SONAME_FILE:DNNL::dnnl>
  $<TARGET_SONAME_FILE:protobuf-c::protobuf-c>
  $<TARGET_SONAME_FILE:simdjson::simdjson>)
# A sanitizer must see the C++ library's functions under their own names.
if(NOT PDOP_SANITIZE)
  set(PDOP_PRIVATE_LIBRARIES gcc_s stdc++ dnnl protobuf-c simdjson)
  list(TRANSFORM PDOP_PRIVATE_LIBRARIES
    REPLACE ".+" "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libpdop_\\0.so")
  add_custom_command(OUTPUT ${PDOP_PRIVATE_LIBRARIES}
    COMMAND Python::Interpreter ${make_private}
      --copy-to ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${carried}
    DEPENDS ${make_private}
    VERBATIM)
  add_custom_target(PdOpPrivateLibraries DEPENDS ${PDOP_PRIVATE_LIBRARIES})
endif()

# Has the target use the private libraries, which it finds in the folder `rpath`.
function(pdop_make_self_contained target rpath)
  set_target_properties(${target} PROPERTIES
    BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "${rpath};${LLVM_LIBRARY_DIR}")
  if(PDOP_SANITIZE)
    return()
  endif()
  target_link_options(${target} PRIVATE LINKER:--as-needed)
  add_dependencies(${target} PdOpPrivateLibraries)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${make_private})
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND Python::Interpreter ${make_private}
      --patch $<TARGET_FILE:${target}> --rpath ${rpath} ${carried}
    VERBATIM)
endfunction()

# Gives a shared library a version script. It is never unloaded, since the
# pool's threads run its code for as long as the process lives.
function(pdop_export_only target script)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${script} LINKER:-z,nodelete)
  if(NOT PDOP_SANITIZE)
    target_link_options(${target} PRIVATE LINKER:-z,defs)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
endfunction()
