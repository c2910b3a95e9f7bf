add_pdop_unit_test(RuntimeTests
  ArenaTest.cpp
  BandsTest.cpp
  BudgetTest.cpp
  ConvolutionTest.cpp
  HostTest.cpp
  LaunchTest.cpp
  Layer.cpp
  MatmulTest.cpp
  PlanTest.cpp
  PoolingTest.cpp
  ResizeTest.cpp
  SessionTest.cpp
  TeamTest.cpp
  WatchTest.cpp
  LINK PdOpRuntime)
