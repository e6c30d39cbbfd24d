// Cuts a perft into units. It walks the positions twice, so that only one unit is in memory.
#include <algorithm>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "jobs/units/folder.hpp"
#include "jobs/units/sealed_text.hpp"
#include "othorro/notation.hpp"

namespace othorro::jobs {
namespace {

class Splitter {
 public:
  Splitter(const Engine& engine, const Position& root, const Plan& plan, const StopCheck& stop)
      : engine_(engine), root_(root), plan_(plan), stop_(stop) {}

  /// Names the job and makes sure that it fits, before anything is written.
  [[nodiscard]] Split survey() const {
    Checksum checksum;
    checksum.add(to_string(root_) + (root_.topology() == Topology::flat ? " true " : " false ") +
                 std::to_string(plan_.depth) + ' ' + std::to_string(plan_.at) + ' ' + std::to_string(plan_.units) +
                 '\n');
    std::uint64_t positions = 0;
    std::size_t longest_line = 1;
    for_each_line([&](const std::string& line) {
      checksum.add(line);
      longest_line = std::max(longest_line, line.size());
      ++positions;
    });

    const std::uint64_t per_unit = max_unit_bytes / longest_line;
    if (const std::uint64_t needed = (positions + per_unit - 1) / per_unit; needed > std::uint64_t(plan_.units)) {
      throw Error("a unit holds at most 64 MiB: give --units " + std::to_string(needed) +
                  " or more, or a smaller --at");
    }
    return {{checksum.text(), plan_}, positions};
  }

  /// With too few positions, some units are empty.
  void write_units(const Split& split, const Path& folder) const {
    Part part{split.job, 1};
    std::uint64_t seen = 0;
    std::string lines;
    for_each_line([&](const std::string& line) {
      lines += line;
      ++seen;
      for (; part.number <= plan_.units && seen * plan_.units >= split.positions * part.number; ++part.number) {
        throw_if_stopped(stop_);
        write_job_file(unit_path(folder, part.number), format_unit(part, root_.topology(), lines));
        lines.clear();
      }
    });
  }

 private:
  void for_each_line(const std::function<void(const std::string&)>& take) const {
    const auto visit = [&](const WeightedPosition& entry) {
      throw_if_stopped(stop_);
      take(position_line(entry));
    };
    engine_.frontier(root_, plan_.at, visit, stop_);
  }

  const Engine& engine_;
  const Position& root_;
  const Plan& plan_;
  const StopCheck& stop_;
};

}  // namespace

Split split_perft(const Engine& engine, const Position& root, const Plan& plan, const Path& folder,
                  const StopCheck& stop) {
  if (plan.kind != Kind::perft) throw Error("the plan is not that of a perft");
  check_range("the depth", plan.depth, 0, max_depth);
  check_range("the ply to cut at", plan.at, 0, plan.depth);
  check_range("the number of units", plan.units, 1, max_units);
  const Splitter splitter(engine, root, plan, stop);
  Split split = splitter.survey();
  make_folder(folder);
  claim_folder(folder, split.job);
  splitter.write_units(split, folder);
  return split;
}

}  // namespace othorro::jobs
