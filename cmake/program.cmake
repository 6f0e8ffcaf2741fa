add_executable(yarnsim cli/main.cpp)
target_compile_options(yarnsim PRIVATE ${YARNSIM_WARNINGS})
target_link_libraries(yarnsim PRIVATE yarnsim_cli)
set_target_properties(yarnsim PROPERTIES UNITY_BUILD OFF)

# One file that runs on any Linux of its architecture, such as a Spark executor's.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(yarnsim PRIVATE $<$<CONFIG:Release>:-static>)
endif()
