// Counts heap allocations, to show that the busy paths make none.
#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>

namespace yarnsim {

/// The calls of operator new that this thread has made so far.
std::int64_t heap_allocations();

/// Times `step`, and reports its heap allocations per iteration as the counter "allocations", which it returns.
double measure(benchmark::State& state, auto step) {
  const std::int64_t before = heap_allocations();
  for ([[maybe_unused]] auto iteration : state) {
    step();
  }
  const double each = static_cast<double>(heap_allocations() - before) / static_cast<double>(state.iterations());
  state.counters["allocations"] = each;
  return each;
}

/// As measure(), and any allocation at all is an error.
void measure_without_heap(benchmark::State& state, auto step) {
  if (measure(state, step) > 0) {
    state.SkipWithError("it allocated on the heap");
  }
}

}  // namespace yarnsim
