find_package(OpenMP REQUIRED COMPONENTS CXX)

add_pdop_unit_test(RuntimeTests
  ArenaTest.cpp
  BandsTest.cpp
  BudgetTest.cpp
  ConvolutionTest.cpp
  LaunchTest.cpp
  Layer.cpp
  MatmulTest.cpp
  PlanTest.cpp
  PoolingTest.cpp
  SessionTest.cpp
  LINK pd_runtime OpenMP::OpenMP_CXX)
