#include "resources/devices/gpu_links.hpp"

#include <algorithm>
#include <boost/graph/adjacency_matrix.hpp>
#include <cstddef>

#include "support/invariant.hpp"

namespace yarnsim {
namespace {

constexpr int most_nvlink_lanes = 99;
constexpr int distance_per_link_kind = most_nvlink_lanes + 1;
constexpr int distance_of_a_detour = 1'000'000;

int distance_over(const GpuLink& link, LinkKind direct) {
  const int by_kind = (static_cast<int>(link.kind) + 1) * distance_per_link_kind;
  return by_kind - std::min(link.lanes, most_nvlink_lanes) + (link.kind == direct ? 0 : distance_of_a_detour);
}

}  // namespace

struct LinkLength {
  int distance = 0;
};

struct GpuLinks::Graph {
  explicit Graph(int gpus) : matrix(static_cast<std::size_t>(gpus)) {}
  boost::adjacency_matrix<boost::undirectedS, boost::no_property, LinkLength> matrix;
};

GpuLinks::GpuLinks(int gpus, std::span<const GpuLink> links) {
  const bool has_nvlink = std::ranges::count(links, LinkKind::nvlink, &GpuLink::kind) > 0;
  const LinkKind direct = has_nvlink ? LinkKind::nvlink : LinkKind::pcie_switch;
  auto graph = std::make_shared<Graph>(gpus);
  for (const GpuLink& link : links) {
    boost::add_edge(static_cast<std::size_t>(link.from), static_cast<std::size_t>(link.to),
                    LinkLength{distance_over(link, direct)}, graph->matrix);
  }
  graph_ = std::move(graph);
}

int GpuLinks::size() const { return static_cast<int>(boost::num_vertices(graph_->matrix)); }

bool GpuLinks::are_directly_linked(int a, int b) const { return distance(a, b) < distance_of_a_detour; }

int GpuLinks::distance(int a, int b) const {
  const auto [link, exists] = boost::edge(static_cast<std::size_t>(a), static_cast<std::size_t>(b), graph_->matrix);
  ensure(exists, "every two GPUs have a link");
  return graph_->matrix[link].distance;
}

}  // namespace yarnsim
