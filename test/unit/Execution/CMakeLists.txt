add_pdop_unit_test(ExecutionTests
  FatalErrorsTest.cpp
  FileReaderTest.cpp
  LINK PdOpExecution MLIR LLVM)

# This one sees no more than a user of libpdop does.
add_pdop_unit_test(CApiTests CApiTest.cpp LINK pdop)
