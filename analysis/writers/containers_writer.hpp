// Writes containers.csv, on a thread beside the event loop.
#pragma once

#include <memory>
#include <vector>

#include "analysis/slot_table.hpp"
#include "analysis/writers/table_folder.hpp"
#include "sim/events.hpp"
#include "support/conveyor.hpp"

namespace yarnsim {

class ContainersWriter final : public Observer {
 public:
  explicit ContainersWriter(const TableFolder& tables);

  void job_arrived(const JobRecord& job) override;
  void container_closed(const ContainerRecord& container) override;
  void job_retired(const JobRecord& job) override;
  void run_ended(const RunEnd& end) override;

 private:
  struct Row {
    Row(const CsvText* name, const ContainerRecord& record) : job(name), container(record) {}
    const CsvText* job;
    ContainerRecord container;
  };
  struct Batch {
    std::vector<Row> rows;
    std::vector<std::unique_ptr<CsvText>> retired_names;  // Rows up to this batch's last may point to them.
    void clear();
  };

  void write(const Batch& batch);
  void write(const CsvText& job, const ContainerRecord& container);

  // The thread's.
  CsvWriter csv_;
  std::size_t type_count_;
  std::vector<CsvText> node_names_;
  std::vector<CsvText> outcomes_;
  std::vector<CsvText> localities_;
  CsvText master_task_{"am"};

  SlotTable<std::unique_ptr<CsvText>> job_names_;
  Conveyor<Batch> conveyor_;
};

}  // namespace yarnsim
