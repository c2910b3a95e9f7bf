file(GLOB stages CONFIGURE_DEPENDS */*.cpp)
add_pdop_library(PdOpCodegen CheckStage.cpp ${stages}
  LINK PdOpKernelDialect PdOpOneDNNDialect PdOpTarget PdOpTransforms)
