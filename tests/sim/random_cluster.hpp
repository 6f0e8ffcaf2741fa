// Seeded small clusters with devices, changes and every kind of job.
#pragma once

#include <cstdint>
#include <vector>

#include "tests/fixtures/test_cluster.hpp"

namespace yarnsim::testing {

struct NodeOutage {
  std::size_t node = 0;
  Millis from{0};
  Millis to{0};
};

/// The cluster, and what a recount must know of it.
struct RandomCluster {
  TestCluster cluster;
  std::vector<Nodes> nodes;  // One each.
  NodeOutage outage;
  Millis gpu_release{0};
  Millis fpga_flash{0};
  bool has_resizes = false;
};

RandomCluster draw_cluster(std::uint64_t seed);

}  // namespace yarnsim::testing
