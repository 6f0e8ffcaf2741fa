// The formula of the user limit, for a user of weight 1 (UsersManager.computeUserLimit).
#pragma once

#include "scheduler/queues/queue.hpp"
#include "scheduler/state/measures.hpp"
#include "scheduler/state/user.hpp"

namespace yarnsim {

struct UserLimitInputs {
  const Queue& queue;
  PartitionId partition;
  SchedulingMode mode;
  float consumption;  // The leaf's share of the partition.
};

/// The active users split what they hold, and one allocation more.
Resource limit_among_active_users(const Measures& measures, const UserLimitInputs& inputs, const Resource& used,
                                  float total_weight);

/// All users split the leaf's current capacity.
Resource limit_among_all_users(const Measures& measures, const UserLimitInputs& inputs, float total_weight);

/// The most that user-limit-factor lets one user have.
Resource user_limit_ceiling(const Measures& measures, const UserLimitInputs& inputs);

}  // namespace yarnsim
