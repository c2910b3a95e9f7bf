# How oneDNN is linked, so that PdOp can share a process with other frameworks.

find_package(dnnl 3.13 REQUIRED CONFIG)
find_package(OpenMP REQUIRED COMPONENTS CXX)

# Paddle brings an older oneDNN with the same soname, libdnnl.so.3, and the loader
# would reuse it. Linking this empty stand-in asks for libdnnl.so instead, which
# only the environment has.
add_library(PdOpOneDNNStandIn MODULE ${PROJECT_BINARY_DIR}/Empty.cpp)
target_link_options(PdOpOneDNNStandIn PRIVATE LINKER:-soname,libdnnl.so)
set_target_properties(PdOpOneDNNStandIn PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/CMakeFiles)

# Links OpenMP and oneDNN. OpenMP is a direct dependency, so it serves oneDNN too,
# whichever library the process knows as libgomp.
function(pdop_link_onednn target)
  target_link_libraries(${target} PRIVATE
    $<COMPILE_ONLY:DNNL::dnnl> OpenMP::OpenMP_CXX)
  target_link_options(${target} PRIVATE
    LINKER:--no-as-needed $<TARGET_FILE:PdOpOneDNNStandIn>)
  add_dependencies(${target} PdOpOneDNNStandIn)
endfunction()
