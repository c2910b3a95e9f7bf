find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(pd_runtime SHARED
  Abi.cpp
  Arena.cpp
  Call.cpp
  Launch.cpp
  Memory.cpp
  Print.cpp
  Session.cpp
  Workspace.cpp)
target_link_libraries(pd_runtime PRIVATE OpenMP::OpenMP_CXX)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(pd_runtime PRIVATE LINKER:--version-script=${exports})
set_target_properties(pd_runtime PROPERTIES LINK_DEPENDS ${exports})
