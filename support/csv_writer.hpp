// Writes CSV (RFC 4180, with plain line feeds), quickly enough for tens of millions of rows.
#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/output_file.hpp"
#include "support/time.hpp"

namespace yarnsim {

/// A field as the file holds it. Make one for a name that goes into many rows.
class CsvText {
 public:
  CsvText() = default;
  /// Quotes the text if it needs that, and puts an apostrophe before what a spreadsheet would run as a formula.
  explicit CsvText(std::string_view text);

  std::string_view bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Whether CsvText puts an apostrophe before this.
bool looks_like_formula(std::string_view text);

class CsvWriter {
 public:
  CsvWriter(OutputFile file, const std::vector<std::string>& columns);

  void add(std::string_view text) { add(CsvText(text)); }
  void add(const char* text) { add(CsvText(text)); }
  void add(const CsvText& text) {
    char* const start = room_for(text.bytes().size());
    std::memcpy(start, text.bytes().data(), text.bytes().size());
    end_field(start + text.bytes().size());
  }
  void add(std::integral auto number) {
    char* const start = room_for(longest_number);
    end_field(std::to_chars(start, start + longest_number, +number).ptr);
  }
  /// To six decimal places, without trailing zeros.
  void add(double number);
  /// `never` is an empty field.
  void add(Millis time) { time == never ? add_empty() : add(time.count()); }
  template <class Value>
  void add(const std::optional<Value>& value) {
    value ? add(*value) : add_empty();
  }
  void add_empty() { end_field(room_for(0)); }

  void add_each(const auto&... fields) { (add(fields), ...); }
  /// The row must have a field.
  void end_row() { buffer_[used_ - 1] = '\n'; }
  void row(const auto&... fields) {
    add_each(fields...);
    end_row();
  }

  void close();

 private:
  static constexpr std::size_t longest_number = 20;

  char* room_for(std::size_t field_length) {
    if (used_ + field_length >= buffer_.size()) [[unlikely]] {
      make_room(field_length);
    }
    return buffer_.data() + used_;
  }
  void end_field(char* end) {
    *end = ',';
    used_ = static_cast<std::size_t>(end - buffer_.data()) + 1;
  }
  void make_room(std::size_t field_length);

  OutputFile file_;
  std::vector<char> buffer_;
  std::size_t used_ = 0;
};

}  // namespace yarnsim
