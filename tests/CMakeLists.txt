find_package(Catch2 REQUIRED)

# Each folder of *_test.cpp files is one test program, <folder>_tests. Any other source in it is a fixture.
function(yarnsim_tests folder layer)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_compile_options(${folder}_tests PRIVATE -O0)
    target_compile_definitions(${folder}_tests PRIVATE YARNSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${folder}_tests PRIVATE yarnsim_${layer} Catch2::Catch2WithMain)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
  endif()
endfunction()

foreach(layer support resources traces analysis scenarios cli)
  yarnsim_tests(${layer} ${layer})
endforeach()
# These set up their clusters from Hadoop's keys.
foreach(folder queues scheduler sim)
  yarnsim_tests(${folder} scenarios)
endforeach()
