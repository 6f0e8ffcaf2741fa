#include "scenarios/queues/keys.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "support/text.hpp"

namespace yarnsim {

std::vector<Problem> read_leniently(SettingsReader& reader, std::string_view consequence,
                                    const std::function<void(SettingsReader&)>& read) {
  Problems found;
  SettingsReader lenient(reader.configuration(), found);
  read(lenient);
  for (const std::string& key : lenient.asked_keys()) {
    if (reader.has(key)) {
      reader.mark_read(key);
    }
  }
  std::vector<Problem> errors;
  for (Problem problem : found.all()) {
    if (problem.severity == Severity::error) {
      errors.push_back(problem);
      problem.severity = Severity::warning;
      problem.text += fmt::format("; {}", consequence);
    }
    reader.problems().add(std::move(problem));
  }
  return errors;
}

bool reaches_resource_manager(SettingsReader& reader, std::string_view key) {
  if (std::filesystem::path(reader.origin(key).file).filename() != "capacity-scheduler.xml") {
    return true;
  }
  reader.warn(key, fmt::format("the ResourceManager does not read {} from this file", key), "move it to yarn-site.xml");
  return false;
}

std::optional<int> parse_java_int(std::string_view text) {
  const std::optional<std::int64_t> number = parse_integer(text);
  return number && std::in_range<int>(*number) ? std::optional(static_cast<int>(*number)) : std::nullopt;
}

std::vector<std::string> read_list(SettingsReader& reader, std::string_view key) {
  std::vector<std::string> items = reader.get_trimmed_strings(key);
  std::erase(items, "");
  return items;
}

}  // namespace yarnsim
