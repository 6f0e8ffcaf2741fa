// How the GPUs of one machine are linked to each other.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace yarnsim {

/// From the best to the worst, as `nvidia-smi topo -m` names them: NV#, PIX, PXB, PHB, NODE and SYS.
enum class LinkKind : std::uint8_t { nvlink, pcie_switch, pcie_bridges, host_bridge, numa_node, system };

struct GpuLink {
  int from = 0;
  int to = 0;
  LinkKind kind = LinkKind::system;
  int lanes = 0;  // Of an NVLink.
};

/// GPUs are directly linked by an NVLink or, in a machine that has none, by a single PCIe switch.
class GpuLinks {
 public:
  /// GPUs are numbered from 0, and `links` has every pair of them.
  GpuLinks(int gpus, std::span<const GpuLink> links);

  int size() const;
  bool are_directly_linked(int a, int b) const;
  /// Lower for a faster link. One that is not direct counts for more than any number of direct ones in a machine.
  int distance(int a, int b) const;

 private:
  struct Graph;
  std::shared_ptr<const Graph> graph_;
};

}  // namespace yarnsim
