find_package(GTest REQUIRED CONFIG)

# add_pdop_unit_test(<name> <source>... [LINK <library>...])
function(add_pdop_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_subdirectory(Analysis)
add_subdirectory(Dims)
add_subdirectory(Execution)
add_subdirectory(Runtime)
add_subdirectory(Transforms)
