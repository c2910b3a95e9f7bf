cmake_minimum_required(VERSION 3.20)
project(PdOpExamples LANGUAGES CXX)

find_package(PdOp 0.1 REQUIRED CONFIG)

add_executable(append-relu append-relu.cpp)
target_link_libraries(append-relu PRIVATE PdOp::Dialect)

add_executable(lower-to-linalg lower-to-linalg.cpp)
target_link_libraries(lower-to-linalg PRIVATE PdOp::Passes)
