#include "scheduler/ledger/demand.hpp"

#include <algorithm>
#include <utility>

#include "scheduler/ledger/queue_usage.hpp"

namespace yarnsim {
namespace {

void add_to_ask(SchedulerState& state, Ask& ask, int count) {
  ApplicationShare& share = ask.app->in(ask.partition);
  state.note_change(*ask.app);
  ask.count += count;
  share.pending += *ask.size * count;
  share.pending_containers += count;
  add_pending(state, *ask.app->leaf, ask.partition, ask.size, count);
}

void open_ask(Ask& ask) {
  std::vector<Ask*>& open = ask.app->open_asks;
  open.insert(std::ranges::upper_bound(open, ask.key.rank(), {}, [](const Ask* each) { return each->key.rank(); }),
              &ask);
  ask.app->leaf->active.wake(*ask.app);
  ask.app->leaf->users.application_asks(*ask.app);
}

void close_ask(Ask& ask) {
  Application& app = *ask.app;
  std::erase(app.open_asks, &ask);
  if (app.open_asks.empty()) {
    app.leaf->users.application_stops_asking(app);
  }
}

}  // namespace

Ask& add_ask(SchedulerState& state, Application& app, const AskKey& key) {
  const std::uint32_t slot = state.asks.acquire();
  Ask& ask = state.asks[slot];
  ask = {.app = &app,
         .places = std::move(ask.places),
         .reservations = std::move(ask.reservations),
         .key = key,
         .slot = slot};
  ask.places.clear();
  recycle(ask.reservations);
  app.asks.push_back(&ask);
  return ask;
}

void restate_ask(SchedulerState& state, Ask& ask, int count, Shape size, PartitionId partition) {
  state.announce_change(*ask.app->leaf);
  const bool was_open = ask.count > 0;
  if (&*size != &*ask.size || partition != ask.partition) {
    add_to_ask(state, ask, -ask.count);
    ask.size = size;
    ask.partition = partition;
  }
  add_to_ask(state, ask, count - ask.count);
  ask.app->in(partition).requested = true;
  if (count == 0) {
    ask.places.clear();
    close_ask(ask);
  } else if (!was_open) {
    open_ask(ask);
  }
}

void count_down_ask(SchedulerState& state, Ask& ask, const Node& node, Locality locality) {
  if (locality == Locality::host) {
    ask.places.count_down(node.host);
  }
  if (locality != Locality::any) {
    ask.places.count_down(node.rack);
  }
  add_to_ask(state, ask, -1);
  if (ask.count == 0) {
    close_ask(ask);
  }
}

Ask& ask_by_request(SchedulerState& state, Application& app, int priority, std::uint32_t request_id) {
  if (request_id >= app.asks_by_request.size()) {
    app.asks_by_request.resize(request_id + 1);
  }
  Ask*& ask = app.asks_by_request[request_id];
  if (ask == nullptr) {
    ask = &add_ask(state, app, {priority, request_id});
  }
  return *ask;
}

/// Hadoop forgets that an increase was one, and restores it into the ordinary ask with the same request id, which takes
/// on its size and its strictness (SchedulerRequestKey.create).
void restore_ask(SchedulerState& state, const Container& container) {
  const ContainerFacts& facts = container.facts;
  Ask& ask = container.is_resize_step ? ask_by_request(state, *container.app, container.priority, facts.request_id)
                                      : *container.ask;
  const bool strict = !container.ask->relax_locality;
  const Node& node = state.nodes[facts.node];
  if (facts.locality == Locality::host) {
    ask.places.set({node.host, ask.places.at(node.host).count + 1});
  }
  if (facts.locality != Locality::any) {
    ask.places.set({node.rack, ask.places.at(node.rack).count + 1, strict});
  }
  ask.relax_locality = !strict;
  restate_ask(state, ask, ask.count + 1, facts.size, container.asked_partition);
}

void drop_asks(SchedulerState& state, Application& app) {
  state.announce_change(*app.leaf);
  state.note_change(app);
  for (const Ask* ask : app.open_asks) {
    add_pending(state, *app.leaf, ask->partition, ask->size, -ask->count);
  }
  for (const Ask* ask : app.asks) {
    state.asks.release(ask->slot);
  }
  recycle(app.open_asks);
  recycle(app.asks);
  recycle(app.asks_by_request);
}

}  // namespace yarnsim
