// Replaces the names of users, hosts, racks and jobs with numbered ones, the same for each name wherever it stands.
#pragma once

#include <string>
#include <string_view>

#include "support/name_table.hpp"
#include "traces/model.hpp"

namespace yarnsim {

/// Names are numbered in order of appearance, so nothing in an alias derives from the name.
class Anonymiser {
 public:
  /// The aliases of hosts and racks are added to `places`.
  explicit Anonymiser(Places& places) : places_(places) {}

  /// Call it for every job before any is anonymised, so that a queue named after a user is known for one.
  void learn_user(const std::string& user) { user_alias(user); }

  Job anonymised(Job job);
  NodeSpec anonymised(NodeSpec node);
  ClusterChange anonymised(ClusterChange change);

  /// Whether a queue's name held a user's, and so no longer matches the configuration.
  bool has_renamed_queues() const { return has_renamed_queues_; }

 private:
  using Aliases = NameTable<Id<struct AliasTag>>;

  static std::string alias(Aliases& known, std::string_view kind, std::string_view name);
  std::string user_alias(const std::string& user);
  std::string id_alias(const std::string& id);
  std::string queue_alias(const std::string& queue);
  PlaceId place_alias(PlaceId place);

  Places& places_;
  Aliases users_;
  Aliases hosts_;
  Aliases racks_;
  Aliases ids_;
  Aliases names_;
  Aliases tags_;
  bool has_renamed_queues_ = false;
};

}  // namespace yarnsim
