cmake_minimum_required(VERSION 3.22)
project(yarnsim VERSION 0.1.0 LANGUAGES CXX)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

# Each folder links only the folders that it may use.
foreach(layer support resources scheduler traces sim analysis scenarios cli)
  add_subdirectory(${layer})
endforeach()

option(YARNSIM_TESTS "Build the tests" ON)
if(YARNSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
