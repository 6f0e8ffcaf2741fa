// Resource arithmetic, with 2 to 8 types under the dominant calculator.
#include <benchmark/benchmark.h>

#include <cstddef>

#include "resources/calculator.hpp"
#include "tests/benchmarks/heap_count.hpp"

namespace yarnsim {
namespace {

struct Operands {
  explicit Operands(std::size_t types)
      : calculator(CalculatorKind::dominant, types),
        total(rising(types, 1'000'000, 70'001)),
        used(rising(types, 300'000, 4'099)),
        ask(rising(types, 3'000, 7)),
        step(rising(types, 1'024, 0)) {}

  static Resource rising(std::size_t types, Amount first, Amount rise) {
    return Resource::of_each(
        [&](std::size_t type) { return type < types ? first + rise * static_cast<Amount>(type) : 0; });
  }

  Calculator calculator;
  Resource total;
  Resource used;
  Resource ask;
  Resource step;
};

void arithmetic(benchmark::State& state, auto operation) {
  Operands operands(static_cast<std::size_t>(state.range(0)));
  measure_without_heap(state, [&] {
    benchmark::DoNotOptimize(&operands);
    benchmark::DoNotOptimize(operation(operands));
  });
}

void resource_add_and_fit(benchmark::State& state) {
  arithmetic(state, [](const Operands& of) { return fits_in(of.used + of.ask, of.total - of.step); });
}

void resource_compare(benchmark::State& state) {
  arithmetic(state, [](const Operands& of) { return of.calculator.compare(of.total, of.used, of.ask); });
}

void resource_count_fitting(benchmark::State& state) {
  arithmetic(state, [](const Operands& of) { return of.calculator.count_fitting(of.total, of.ask); });
}

void resource_normalize(benchmark::State& state) {
  arithmetic(state, [](const Operands& of) { return of.calculator.normalize(of.ask, of.step, of.total); });
}

void resource_multiply(benchmark::State& state) {
  arithmetic(state, [](const Operands& of) { return of.calculator.multiply(of.total, 0.3, of.step, Rounding::up); });
}

void by_types(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("types")->DenseRange(2, max_resource_types, 2);
}

BENCHMARK(resource_add_and_fit)->Apply(by_types);
BENCHMARK(resource_compare)->Apply(by_types);
BENCHMARK(resource_count_fitting)->Apply(by_types);
BENCHMARK(resource_normalize)->Apply(by_types);
BENCHMARK(resource_multiply)->Apply(by_types);

}  // namespace
}  // namespace yarnsim
