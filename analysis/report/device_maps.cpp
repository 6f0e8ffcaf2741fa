// Node by time: how many of each node's GPUs or FPGAs were held.
#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "analysis/report/parts.hpp"
#include "resources/resource_types.hpp"

namespace yarnsim {
namespace {

constexpr std::size_t most_map_rows = 100;
constexpr std::size_t longest_node_name = 60;
constexpr double map_shades = 16;

/// A node, or several that follow each other in nodes.csv.
struct MapRow {
  std::string first_node;
  std::size_t nodes = 0;
  double devices = 0;
  Coverage held;
  std::vector<bool> flashed;

  /// A letter for each bucket: 'a' for none held and 'q' for all, and never 'a' for a few. A capital marks a flash.
  std::string cells() const {
    std::string letters;
    for (const double mean : held.means()) {
      const double shade = mean > 0 ? std::clamp(std::round(mean / devices * map_shades), 1.0, map_shades) : 0;
      letters += static_cast<char>((flashed[letters.size()] ? 'A' : 'a') + static_cast<int>(shade));
    }
    return letters;
  }
};

class DeviceMap {
 public:
  DeviceMap(const ReportedRun& run, std::string_view resource) : grid_(&run.grid), resource_(resource) {
    read_nodes(run.folder.table("nodes.csv"));
    if (!rows_.empty()) {
      read_holds(run.folder.table("devices.csv"));
    }
  }

  bool empty() const { return rows_.empty(); }

  Json json() const {
    Json rows = Json::array();
    for (const MapRow& row : rows_) {
      rows.push_back({{"name", cut_to(longest_node_name, row.first_node)},
                      {"nodes", row.nodes},
                      {"devices", json_number(row.devices)},
                      {"cells", row.cells()}});
    }
    return {{"resource", resource_}, {"rows", std::move(rows)}};
  }

 private:
  void read_nodes(CsvReader csv) {
    const std::size_t node = csv.column("node");
    const std::optional<std::size_t> size = csv.find_column(resource_);
    std::vector<std::pair<std::string, double>> nodes;
    while (size && csv.next()) {
      if (csv.integer(*size) > 0 && row_of_node_.emplace(csv.text(node), 0).second) {
        nodes.emplace_back(csv.text(node), static_cast<double>(csv.integer(*size)));
      }
    }
    const std::size_t nodes_per_row = (nodes.size() + most_map_rows - 1) / most_map_rows;
    for (const auto& [name, devices] : nodes) {
      if (rows_.empty() || rows_.back().nodes == nodes_per_row) {
        rows_.push_back({.first_node = name, .held = Coverage(*grid_), .flashed = std::vector<bool>(grid_->size())});
      }
      ++rows_.back().nodes;
      rows_.back().devices += devices;
      row_of_node_[name] = rows_.size() - 1;
    }
  }

  void read_holds(CsvReader csv) {
    const auto [node, resource, start, end, flashed] =
        std::array{csv.column("node"), csv.column("resource"), csv.column("start_ms"), csv.column("end_ms"),
                   csv.column("flashed")};
    while (csv.next()) {
      if (const auto found = row_of_node_.find(csv.text(node));
          found != row_of_node_.end() && csv.text(resource) == resource_) {
        MapRow& row = rows_[found->second];
        row.held.add(csv.time(start), csv.time(end), 1);
        if (csv.integer(flashed) != 0) {
          row.flashed[grid_->bucket_of(csv.time(start))] = true;
        }
      }
    }
  }

  const TimeGrid* grid_;
  std::string resource_;
  std::vector<MapRow> rows_;
  std::unordered_map<std::string, std::size_t> row_of_node_;
};

}  // namespace

Json device_maps(const ReportedRun& run) {
  Json maps = Json::array();
  for (const std::string_view resource : {gpu_name, fpga_name}) {
    if (const DeviceMap map(run, resource); !map.empty()) {
      maps.push_back(map.json());
    }
  }
  return maps;
}

}  // namespace yarnsim
