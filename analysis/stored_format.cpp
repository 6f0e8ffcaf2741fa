#include "analysis/stored_format.hpp"

#include <fmt/format.h>

namespace yarnsim {

StoredDocument::StoredDocument(const std::filesystem::path& file) : reader_(file), root_(reader_.next()) {
  const std::optional<std::int64_t> format = root_ == nullptr ? std::nullopt : root()["format"].integer();
  if (!format) {
    throw InputError(Origin{file.string()}, "has no \"format\", so it is not a file that yarnsim wrote");
  }
  if (*format != stored_format) {
    throw InputError(Origin{file.string()},
                     fmt::format("has format {}, and this yarnsim reads {}", *format, stored_format),
                     "use the yarnsim that wrote it, or write it again with this one");
  }
}

}  // namespace yarnsim
