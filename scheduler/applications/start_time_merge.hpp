// Merges lists of applications by the start of their attempts (MultiListStartTimeIterator).
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "scheduler/state/application.hpp"

namespace yarnsim {

/// Ties fall as they do in Java's PriorityQueue, whose heap moves differently from the standard library's.
class StartTimeMerge {
 public:
  explicit StartTimeMerge(const std::vector<std::vector<Application*>>& lists) {
    for (const std::vector<Application*>& list : lists) {
      push(list);
    }
  }

  /// Null after the last.
  Application* next() {
    if (heap_.empty() || heap_.front().empty()) {
      return nullptr;
    }
    const Rest first = pop();
    push(first.subspan(1));
    return first.front();
  }

 private:
  using Rest = std::span<Application* const>;

  static Millis start_of(Rest rest) { return rest.empty() ? never : rest.front()->attempt_start; }
  bool is_earlier(std::size_t a, std::size_t b) const { return start_of(heap_[a]) < start_of(heap_[b]); }

  void push(Rest rest) {
    heap_.push_back(rest);
    for (std::size_t at = heap_.size() - 1; at > 0 && is_earlier(at, (at - 1) / 2); at = (at - 1) / 2) {
      std::swap(heap_[at], heap_[(at - 1) / 2]);
    }
  }

  Rest pop() {
    const Rest first = std::exchange(heap_.front(), heap_.back());
    heap_.pop_back();
    for (std::size_t at = 0, child = 1; child < heap_.size(); at = child, child = 2 * at + 1) {
      if (child + 1 < heap_.size() && is_earlier(child + 1, child)) {
        ++child;
      }
      if (!is_earlier(child, at)) {
        break;
      }
      std::swap(heap_[at], heap_[child]);
    }
    return first;
  }

  std::vector<Rest> heap_;
};

}  // namespace yarnsim
