find_package(Catch2 2 REQUIRED)

file(GLOB fixtures CONFIGURE_DEPENDS fixtures/*.cpp)
add_library(yarnsim_fixtures STATIC ${fixtures})
target_compile_options(yarnsim_fixtures PRIVATE -O0 ${YARNSIM_WARNINGS})
target_link_libraries(yarnsim_fixtures PUBLIC yarnsim_scenarios)

# Each folder of *_test.cpp files is one test program, <folder>_tests. Any other source in it is a fixture.
function(yarnsim_tests folder)
  # A folder that is named after a lower layer links that alone. The others set up clusters from Hadoop's keys.
  set(layer fixtures)
  if(folder MATCHES "^(support|resources|traces|cli)$")
    set(layer ${folder})
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_compile_options(${folder}_tests PRIVATE -O0 ${YARNSIM_WARNINGS})
  target_compile_definitions(${folder}_tests PRIVATE YARNSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${folder}_tests PRIVATE yarnsim_${layer} Catch2::Catch2WithMain)
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endfunction()

file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  yarnsim_tests(${folder})
endforeach()

add_subdirectory(benchmarks)
