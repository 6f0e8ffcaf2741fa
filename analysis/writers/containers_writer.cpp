#include "analysis/writers/containers_writer.hpp"

#include <utility>

#include "analysis/names.hpp"

namespace yarnsim {
namespace {

/// Enough to make a handover between threads rare, and few enough to stay in a core's cache.
constexpr std::size_t containers_per_batch = 2048;

Columns container_columns(const TableFolder& tables) {
  Columns columns = tables.with_each_resource(
      {"job", "attempt", "container", "task", "node", "allocated_ms", "start_ms", "resized_ms", "end_ms", "outcome"});
  columns.insert(columns.end(), {"wait_ms", "locality"});
  return columns;
}

}  // namespace

ContainersWriter::ContainersWriter(const TableFolder& tables)
    : csv_(tables.open("containers.csv", container_columns(tables))),
      type_count_(tables.layout.types.size()),
      outcomes_(TableFolder::as_fields(container_outcome_names)),
      localities_(TableFolder::as_fields(locality_names)),
      conveyor_([this](const Batch& batch) { write(batch); }) {
  for (const NodeSpec& node : tables.layout.nodes) {
    node_names_.emplace_back(node.name);
  }
}

void ContainersWriter::job_arrived(const JobRecord& job) {
  job_names_.open(job.slot, std::make_unique<CsvText>(job.job->id));
}

void ContainersWriter::container_closed(const ContainerRecord& container) {
  std::vector<Row>& rows = conveyor_.batch().rows;
  rows.reserve(containers_per_batch);
  rows.emplace_back(job_names_[container.job].get(), container);
  if (rows.size() == containers_per_batch) {
    conveyor_.send();
  }
}

void ContainersWriter::job_retired(const JobRecord& job) {
  std::vector<std::unique_ptr<CsvText>>& names = conveyor_.batch().retired_names;
  names.push_back(std::move(job_names_[job.slot]));
  if (names.size() == containers_per_batch) {  // Many jobs that never had a container.
    conveyor_.send();
  }
}

void ContainersWriter::run_ended(const RunEnd& /*end*/) {
  conveyor_.finish();
  csv_.close();
}

void ContainersWriter::Batch::clear() {
  rows.clear();
  retired_names.clear();
}

void ContainersWriter::write(const Batch& batch) {
  for (const Row& row : batch.rows) {
    write(*row.job, row.container);
  }
}

void ContainersWriter::write(const CsvText& job, const ContainerRecord& container) {
  csv_.add_each(job, container.attempt, container.number);
  container.is_master ? csv_.add(master_task_) : csv_.add(container.task);
  csv_.add_each(node_names_[container.node.index], container.allocated, container.start, container.resized,
                container.end, outcomes_[position_of(container.outcome)]);
  for (std::size_t type = 0; type < type_count_; ++type) {
    csv_.add(container.size[type]);
  }
  csv_.row(container.allocated - container.asked, localities_[position_of(container.locality)]);
}

}  // namespace yarnsim
