#include "analysis/metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "support/text.hpp"
#include "support/time_text.hpp"

namespace yarnsim {
namespace {

/// A metric is a time if any part of its name, between dots, is one of these.
constexpr std::array<std::string_view, 10> words_for_times{"wait",      "waited",   "runtime",   "work_lost",
                                                           "makespan",  "duration", "time_lost", "flash_time",
                                                           "real_time", "cpu_time"};

double nearest_rank(const std::vector<double>& sorted, std::size_t percent) {
  return sorted.empty() ? 0 : sorted[(sorted.size() * percent + 99) / 100 - 1];
}

}  // namespace

void Metrics::add(std::string name, double value) {
  constexpr double millionths = 1e6;
  const bool has_room_for_them = std::abs(value) < 1e9;
  metrics_.push_back(
      {std::move(name), has_room_for_them ? std::round(value * millionths) / millionths : std::round(value)});
}

void Metrics::add_distribution(std::string_view name, std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const double sum = std::accumulate(samples.begin(), samples.end(), 0.0);
  const std::string prefix(name);
  add(prefix + ".mean", samples.empty() ? 0 : sum / static_cast<double>(samples.size()));
  add(prefix + ".p50", nearest_rank(samples, 50));
  add(prefix + ".p95", nearest_rank(samples, 95));
  add(prefix + ".p99", nearest_rank(samples, 99));
  add(prefix + ".max", nearest_rank(samples, 100));
}

std::optional<double> Metrics::find(std::string_view name) const {
  const auto found = std::find_if(begin(), end(), [&](const Metric& metric) { return metric.name == name; });
  return found == end() ? std::nullopt : std::optional(found->value);
}

std::vector<std::string> Metrics::names() const {
  std::vector<std::string> all(metrics_.size());
  std::transform(begin(), end(), all.begin(), [](const Metric& metric) { return metric.name; });
  return all;
}

MetricUnit unit_of_metric(std::string_view name) {
  const std::vector<std::string_view> words = split(name, '.');
  if (words.front() == "utilisation" || words.front() == "idle") {
    return MetricUnit::share;
  }
  const bool is_time =
      std::find_first_of(words.begin(), words.end(), words_for_times.begin(), words_for_times.end()) != words.end();
  return is_time ? MetricUnit::milliseconds : MetricUnit::number;
}

std::string format_metric(std::string_view name, double value) {
  const MetricUnit unit = unit_of_metric(name);
  if (unit == MetricUnit::share) {
    return fmt::format("{:.1f}%", value * 100);
  }
  if (std::abs(value) >= 1e15) {
    return fmt::format("{:.3g}", value);
  }
  if (unit == MetricUnit::milliseconds) {
    const bool is_brief = value > 0 && value < 1;  // As a benchmark's is.
    return is_brief ? fmt::format("{:.4g}ns", value * 1e6) : format_time(Millis{std::llround(value)});
  }
  const bool shows_fraction = value != std::floor(value) && std::abs(value) < 1000;
  return shows_fraction ? fmt::format("{:.2f}", value) : with_commas(std::llround(value));
}

std::string format_metric_change(std::string_view name, double change) {
  return change == 0 ? "=" : (change > 0 ? "+" : "-") + format_metric(name, std::abs(change));
}

}  // namespace yarnsim
