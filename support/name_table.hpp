// Turns names into dense ids, in order of first appearance.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace yarnsim {

template <class IdType>
class NameTable {
 public:
  NameTable() = default;
  NameTable(const NameTable& other) { *this = other; }
  NameTable(NameTable&&) noexcept = default;
  NameTable& operator=(NameTable&&) noexcept = default;
  ~NameTable() = default;

  NameTable& operator=(const NameTable& other) {
    if (this != &other) {
      ids_.clear();
      names_.clear();
      for (const std::string& name : other.names_) {
        intern(name);
      }
    }
    return *this;
  }

  IdType intern(std::string_view name) {
    if (const std::optional<IdType> known = find(name)) {
      return *known;
    }
    const IdType id{size()};
    ids_.emplace(names_.emplace_back(name), id);
    return id;
  }

  std::optional<IdType> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

  const std::string& operator[](IdType id) const { return names_[id.index]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

 private:
  std::deque<std::string> names_;  // A deque, because the keys below point into it.
  std::unordered_map<std::string_view, IdType> ids_;
};

}  // namespace yarnsim
