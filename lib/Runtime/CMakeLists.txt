set(core
  Abi.cpp
  Allocator.cpp
  Arena.cpp
  Bands.cpp
  Budget.cpp
  Call.cpp
  Escape.cpp
  Heap.cpp
  Host.cpp
  Launch.cpp
  Manifest.cpp
  Memory.cpp
  ModelSignature.cpp
  Print.cpp
  Random.cpp
  Resize.cpp
  Session.cpp
  Team.cpp
  Watch.cpp
  Window.cpp
  Workspace.cpp)
pdop_add_to_model_runtime(${core})

add_library(PdOpRuntime STATIC
  ${core}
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
  OneDNN/Threads.cpp)
target_include_directories(PdOpRuntime PRIVATE .)
target_link_libraries(PdOpRuntime PRIVATE DNNL::dnnl Threads::Threads)

# libpdop has a hidden copy of the runtime. This one is for mlir-cpu-runner.
add_library(pd_runtime SHARED ${PROJECT_BINARY_DIR}/Empty.cpp)
target_link_libraries(pd_runtime PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,PdOpRuntime>)
pdop_export_only(pd_runtime exports.map)
pdop_make_self_contained(pd_runtime $ORIGIN)
