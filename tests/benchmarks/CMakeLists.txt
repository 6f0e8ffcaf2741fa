find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${sources})
target_compile_options(benchmarks PRIVATE ${YARNSIM_WARNINGS})
target_link_libraries(benchmarks PRIVATE yarnsim_scenarios benchmark::benchmark_main)

# Inlined into its callers, the replaced operator delete looks to GCC like a mismatched free().
set_source_files_properties(heap_count.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# As a test, nothing is timed: it shows that each benchmark runs, and stays off the heap where it must.
add_test(NAME benchmarks COMMAND benchmarks --benchmark_min_time=0.01)
set_tests_properties(benchmarks PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
