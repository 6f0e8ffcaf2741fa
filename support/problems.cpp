#include "support/problems.hpp"

#include <algorithm>
#include <utility>

namespace yarnsim {
namespace {

const char* name_of(Severity severity) {
  switch (severity) {
    case Severity::note:
      return "note";
    case Severity::warning:
      return "warning";
    case Severity::error:
      break;
  }
  return "error";
}

std::string lines_of(const std::vector<Problem>& problems) {
  std::string lines;
  for (const Problem& problem : problems) {
    lines += (lines.empty() ? "" : "\n") + to_string(problem);
  }
  return lines;
}

}  // namespace

std::string to_string(const Origin& origin) {
  return origin.line > 0 ? origin.file + ":" + std::to_string(origin.line) : origin.file;
}

std::string to_string(const Problem& problem) {
  std::string text = problem.origin.file.empty() ? "" : to_string(problem.origin) + ": ";
  text += std::string(name_of(problem.severity)) + ": " + problem.text;
  return problem.hint.empty() ? text : text + "\n  hint: " + problem.hint;
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(lines_of(problems)), problems_(std::move(problems)) {}

InputError::InputError(Origin origin, std::string text, std::string hint)
    : InputError({Problem{Severity::error, std::move(origin), std::move(text), std::move(hint)}}) {}

void Problems::add(Problem problem) { problems_.push_back(std::move(problem)); }

void Problems::add_all(const std::vector<Problem>& problems) {
  const auto known = std::ssize(problems_);
  for (const Problem& problem : problems) {
    if (std::find(problems_.begin(), problems_.begin() + known, problem) == problems_.begin() + known) {
      add(problem);
    }
  }
}

void Problems::collect(const std::function<void()>& step) {
  try {
    step();
  } catch (const InputError& error) {
    add_all(error);
  }
}

void Problems::error(Origin origin, std::string text, std::string hint) {
  add({Severity::error, std::move(origin), std::move(text), std::move(hint)});
}

void Problems::warn(Origin origin, std::string text, std::string hint) {
  add({Severity::warning, std::move(origin), std::move(text), std::move(hint)});
}

void Problems::note(Origin origin, std::string text) { add({Severity::note, std::move(origin), std::move(text), {}}); }

bool Problems::has_errors() const {
  return std::any_of(problems_.begin(), problems_.end(),
                     [](const Problem& problem) { return problem.severity == Severity::error; });
}

void Problems::stop_on_errors() const {
  if (has_errors()) {
    throw InputError(problems_);
  }
}

}  // namespace yarnsim
