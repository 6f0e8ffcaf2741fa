#include "scheduler/state/application.hpp"

#include <utility>

namespace yarnsim {

void Application::clear(std::uint32_t partition_count) {
  recycle(unpulled);
  *this = {.open_asks = std::move(open_asks),
           .shares = std::move(shares),
           .asks = std::move(asks),
           .asks_by_request = std::move(asks_by_request),
           .containers = std::move(containers),
           .unpulled = std::move(unpulled)};
  shares.assign(partition_count, {});
}

/// Only an attempt that takes over containers inherits anything (transferStateFromPreviousAttempt).
void Application::begin_attempt(Millis now) {
  if (attempt == 0 || !keeps_containers) {
    containers.reset();
    blacklist.clear();
    reached.reset();
  }
  for (ApplicationShare& share : shares) {
    share = {.used = share.used};
  }
  ++attempt;
  state = AttemptState::scheduled;
  attempt_start = now;
  snapshot = {};
  containers_numbered = 0;
  increases.clear();
  spare_steps.clear();
  increase_table = decrease_table = {};
}

std::vector<Container*> Application::containers_in_hash_order(ContainerPool& pool) const {
  JavaTableSize table;
  table.hold_concurrently(containers.peak());
  return containers.in_hash_order(pool, table);
}

std::uint32_t Application::hash_of(const AskKey& key) const {
  const std::uint32_t grown = key.grows ? container_id_hash(number, key.grows->attempt, key.grows->number) : 0;
  return request_key_hash(key.priority, key.request_id, grown);
}

}  // namespace yarnsim
