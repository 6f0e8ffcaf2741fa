#include "support/csv_writer.hpp"

#include <algorithm>
#include <utility>

namespace yarnsim {
namespace {

constexpr std::size_t csv_buffer_size = std::size_t{64} * 1024;

std::string csv_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));  // So that the guard can be undone.
  const bool opens_one = text.substr(0, 1).find_first_of("=+-@") == 0;
  return opens_one && text.find_first_of("=(|!") != std::string_view::npos;
}

CsvText::CsvText(std::string_view text) : bytes_(text) {
  if (looks_like_formula(text)) {
    bytes_.insert(bytes_.begin(), '\'');
  }
  const auto needs_quotes = [](char letter) {
    return letter == ',' || letter == '"' || letter == '\n' || letter == '\r';
  };
  if (std::any_of(text.begin(), text.end(), needs_quotes)) {
    bytes_ = csv_quoted(bytes_);
  }
}

CsvWriter::CsvWriter(OutputFile file, const std::vector<std::string>& columns)
    : file_(std::move(file)), buffer_(csv_buffer_size) {
  for (const std::string& column : columns) {
    add(column);
  }
  end_row();
}

void CsvWriter::add(double number) {
  constexpr std::size_t longest_double = 320;
  char* const start = room_for(longest_double);
  char* end = std::to_chars(start, start + longest_double, number, std::chars_format::fixed, 6).ptr;
  while (end[-1] == '0') {
    --end;
  }
  end_field(end[-1] == '.' ? end - 1 : end);
}

void CsvWriter::close() {
  make_room(0);
  file_.close();
}

void CsvWriter::make_room(std::size_t field_length) {
  file_.write({buffer_.data(), used_});
  used_ = 0;
  buffer_.resize(std::max(buffer_.size(), field_length + 1));
}

}  // namespace yarnsim
