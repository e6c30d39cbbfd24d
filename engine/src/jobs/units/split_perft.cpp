// Cuts a perft into units. It walks the positions twice, so that only one unit is in memory.
#include <algorithm>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "jobs/units/folder.hpp"
#include "jobs/units/sealed_text.hpp"
#include "othorro/notation.hpp"

namespace othorro::jobs {

Split split_perft(const Engine& engine, const Position& root, const Plan& plan, const Path& folder,
                  const StopCheck& stop) {
  if (plan.kind != Kind::perft) throw Error("the plan is not that of a perft");
  check_range("the depth", plan.depth, 0, max_depth);
  check_range("the ply to cut at", plan.at, 0, plan.depth);
  check_range("the number of units", plan.units, 1, max_units);
  const auto for_each_line = [&](const auto& take) {
    const auto visit = [&](const WeightedPosition& entry) {
      throw_if_stopped(stop);
      take(position_line(entry));
    };
    engine.frontier(root, plan.at, visit, stop);
  };

  // The first walk names the job and makes sure that it fits, before anything is written.
  Checksum checksum;
  checksum.add(to_string(root) + (root.topology() == Topology::flat ? " true " : " false ") +
               std::to_string(plan.depth) + ' ' + std::to_string(plan.at) + ' ' + std::to_string(plan.units) + '\n');
  std::uint64_t positions = 0;
  std::size_t longest_line = 1;
  for_each_line([&](const std::string& line) {
    checksum.add(line);
    longest_line = std::max(longest_line, line.size());
    ++positions;
  });
  const std::uint64_t per_unit = max_unit_bytes / longest_line;
  if (const std::uint64_t needed = (positions + per_unit - 1) / per_unit; needed > std::uint64_t(plan.units)) {
    throw Error("a unit holds at most 64 MiB: give --units " + std::to_string(needed) + " or more, or a smaller --at");
  }

  // The second walk writes the units. With too few positions, some of them are empty.
  Part part{{checksum.text(), plan}, 1};
  make_folder(folder);
  claim_folder(folder, part.job);
  std::uint64_t seen = 0;
  std::string lines;
  for_each_line([&](const std::string& line) {
    lines += line;
    ++seen;
    for (; part.number <= plan.units && seen * plan.units >= positions * part.number; ++part.number) {
      throw_if_stopped(stop);
      write_job_file(unit_path(folder, part.number), format_unit(part, root.topology(), lines));
      lines.clear();
    }
  });
  return {part.job, positions};
}

}  // namespace othorro::jobs
