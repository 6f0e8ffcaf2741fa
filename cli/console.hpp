// Where a command prints. Whatever passes through here is made harmless to a terminal.
#pragma once

#include <chrono>
#include <span>
#include <string_view>

#include "support/problems.hpp"

namespace yarnsim {

class Console {
 public:
  Console();

  /// Results, on standard output. The text brings its own line breaks.
  void print(std::string_view text);
  /// A JSON document, which escapes what it must by itself.
  void print_json(std::string_view document) { print_bytes(document); }
  /// Remarks beside the results, on standard error.
  void remark(std::string_view text);
  void report(std::span<const Problem> problems);

  /// Whether a terminal is watching, and has not been shown progress for a while.
  bool wants_progress() const;
  /// A line that the next one, or any other output, replaces.
  void show_progress(std::string_view line);
  void clear_progress();

 private:
  void print_bytes(std::string_view bytes);

  bool is_terminal_;
  bool progress_is_shown_ = false;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

}  // namespace yarnsim
