// The order in which a leaf serves its active applications: FIFO within priorities, or fair.
#pragma once

#include <algorithm>
#include <ranges>
#include <span>
#include <vector>

#include "scheduler/state/application.hpp"

namespace yarnsim {

/// By falling priority, then by submission. Applications that wait to be activated are always in this order.
inline bool precedes_in_fifo(const Application* a, const Application* b) {
  return a->priority != b->priority ? a->priority > b->priority : a->number < b->number;
}

class ApplicationOrder {
 public:
  enum class Policy : std::uint8_t { fifo, fair, fair_by_size };

  struct Entry {
    Application* app = nullptr;
    /// A visit has found nothing to do for it, and later ones need not look. It must be woken when an ask opens, an
    /// attempt begins or its user is forgotten.
    bool is_quiet = false;
  };

  /// Keeps the snapshots and forgets the marks, as a new OrderingPolicy object does.
  void set_policy(Policy policy);

  void add(Application& app);
  /// Returns whether it was there.
  bool remove(Application& app);

  /// A container was allocated, reserved or released. A fulfilled reservation does not count.
  void usage_changed(Application& app) {
    if (policy_ != Policy::fifo) {
      mark(app);
    }
  }
  void demand_changed(Application& app) {
    if (policy_ == Policy::fair_by_size) {
      mark(app);
    }
  }

  void wake(const Application& app) {
    if (app.in_order) {
      std::ranges::find(entries_, &app, &Entry::app)->is_quiet = false;
    }
  }
  void wake_all();

  /// Retakes the marked snapshots first.
  std::span<Entry> sorted() {
    if (!marked_.empty()) {
      retake_snapshots();
    }
    return entries_;
  }
  /// The applications, as last sorted.
  auto as_it_stands() const { return std::views::transform(entries_, &Entry::app); }
  int size() const { return static_cast<int>(entries_.size()); }
  bool has_marks() const { return !marked_.empty(); }
  /// By the snapshots as they stand.
  bool precedes(const Application* a, const Application* b) const;

 private:
  void mark(Application& app);
  void retake_snapshots();
  double magnitude_of(const FairSnapshot& snapshot) const;

  Policy policy_ = Policy::fifo;
  std::vector<Entry> entries_;
  std::vector<Application*> marked_;
};

}  // namespace yarnsim
