add_pdop_library(PdOpTarget Machine.cpp TargetCpu.cpp)
