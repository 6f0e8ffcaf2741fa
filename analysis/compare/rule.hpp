// A promise about a metric, as gate and size take them: [QUEUE:]METRIC OP VALUE.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/problems.hpp"

namespace yarnsim {

enum class Comparison : std::uint8_t { at_most, at_least, equal, unequal, below, above };

/// As a rule's queue, it stands for each leaf in turn.
inline constexpr std::string_view every_leaf = "*";

struct Rule {
  enum class Bound : std::uint8_t { absolute, base_plus_amount, base_plus_percent };

  std::string text;
  Origin origin;
  std::string queue;  // Empty for the cluster.
  std::string metric;
  Comparison comparison = Comparison::at_most;
  Bound bound = Bound::absolute;
  double amount = 0;

  bool needs_base() const { return bound != Bound::absolute; }
  /// Whether it holds only while the metric is large enough.
  bool is_floor() const { return comparison == Comparison::at_least || comparison == Comparison::above; }
  double limit(double base) const;
  bool allows(double value, double limit) const;
};

std::string_view symbol_of(Comparison comparison);

/// Empty, with an error among the problems, if the text is no rule.
std::optional<Rule> parse_rule(std::string_view text, const Origin& origin, Problems& problems);

/// The rules in `texts`, which `option` gave, and those in the files: one a line, where # starts a comment.
/// Throws an InputError that lists every fault.
std::vector<Rule> gather_rules(const std::vector<std::string>& texts, const std::string& option,
                               const std::vector<std::string>& files);

}  // namespace yarnsim
