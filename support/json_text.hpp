// Writes JSON documents.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace yarnsim {

/// Members stay in the order in which they were added. Include <nlohmann/json.hpp> to build one.
using Json = nlohmann::ordered_json;

// Both give plain ASCII, so they are safe on a terminal. A byte that is not UTF-8 becomes U+FFFD.

/// Indented, with a final line break.
std::string json_text(const Json& document);
/// In quotes.
std::string json_string(std::string_view text);

/// A whole number is written without a fraction.
Json json_number(double number);

}  // namespace yarnsim
