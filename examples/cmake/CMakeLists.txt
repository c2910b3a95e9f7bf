cmake_minimum_required(VERSION 3.20)
project(AppendRelu LANGUAGES CXX)

find_package(PdOp 0.1 REQUIRED CONFIG)

add_executable(append-relu append-relu.cpp)
target_link_libraries(append-relu PRIVATE PdOp::Dialect)
