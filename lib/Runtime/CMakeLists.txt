add_library(pd_runtime SHARED
  Abi.cpp
  Allocator.cpp
  Arena.cpp
  Bands.cpp
  Budget.cpp
  Call.cpp
  Heap.cpp
  Launch.cpp
  Memory.cpp
  OneDNN/Binary.cpp
  OneDNN/Contraction.cpp
  OneDNN/Convolution.cpp
  OneDNN/Layouts.cpp
  OneDNN/Library.cpp
  OneDNN/Matmul.cpp
  OneDNN/PackedWeights.cpp
  OneDNN/Plan.cpp
  OneDNN/PlanBuilder.cpp
  OneDNN/Pooling.cpp
  Print.cpp
  Session.cpp
  ThreadMode.cpp
  Window.cpp
  Workspace.cpp)
target_include_directories(pd_runtime PRIVATE .)
pdop_link_onednn(pd_runtime)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(pd_runtime PRIVATE LINKER:--version-script=${exports})
set_target_properties(pd_runtime PROPERTIES LINK_DEPENDS ${exports})
