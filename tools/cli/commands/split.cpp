// othorro split: cuts a perft into units that any machine can count.
#include <fmt/format.h>

#include <algorithm>

#include "cluster/folder.hpp"
#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "othorro/notation.hpp"
#include "render/figures.hpp"
#include "render/json.hpp"
#include "terminal/files.hpp"
#include "terminal/output.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// What a first walk over the positions finds, before anything is written.
struct Survey {
  Job job;
  std::uint64_t positions = 0;
  std::size_t longest_line = 0;
};

/// The same job may be written again, which mends its units and keeps its results.
void refuse_other_job(const Path& folder, const Job& job) {
  std::vector<JobFile> files = list_files(folder, ".unit");
  for (const JobFile& file : list_files(folder, ".result")) files.push_back(file);
  const auto is_ours = [&](const JobFile& file) { return file.part && file.part->job == job; };
  const bool any_is_ours = std::any_of(files.begin(), files.end(), is_ours);
  for (const JobFile& file : files) {
    if (is_ours(file) || (!file.part && any_is_ours)) continue;
    throw Error(fmt::format("{} belongs to another job; give --out a new folder", file.path.string()));
  }
}

class Split : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"split",
            "Cut a perft into units for many machines",
            {"othorro split 13 --at 6 --units 16 --out job", "othorro split 12 --flat --at 5 --units 8 --out flat"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", job_.depth, 0, max_depth, "The depth of the whole count").required = true;
    flags.number("--at PLY", job_.at, 0, max_depth, "The ply whose positions make up the units").required = true;
    flags.number("--units N", job_.units, 1, max_units, "How many units to write").required = true;
    flags.text("--out DIR", folder_, "The folder for them").required = true;
    positions_.declare(flags);
    declare_backend(flags, options_);
    declare_isa(flags, options_);
    declare_hash(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    if (job_.at > job_.depth) throw Error(fmt::format("--at must be at most DEPTH, which is {}", job_.depth));
    const Engine engine(options_);
    const Position root = positions_.only(engine);
    const Survey found = survey(engine, root);
    const std::uint64_t per_unit = max_unit_bytes / std::max<std::size_t>(found.longest_line, 1);
    if (const std::uint64_t needed = (found.positions + per_unit - 1) / per_unit; needed > std::uint64_t(job_.units)) {
      throw Error(fmt::format("a unit holds at most 64 MiB: give --units {} or more, or a smaller --at", needed));
    }

    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) throw Error(fmt::format("cannot make the folder {}: {}", folder_.string(), error.message()));
    refuse_other_job(folder_, found.job);
    write_units(engine, root, found);

    if (json_) {
      Json json;
      json.set("job", found.job.id).set("depth", job_.depth).set("at", job_.at).set("units", job_.units);
      print_json(json.set("positions", found.positions));
    } else {
      print(fmt::format("{} at ply {}, in {} in {}\n", counted(found.positions, "distinct position"), job_.at,
                        counted(job_.units, "unit"), folder_.string()));
    }
    return Exit::done;
  }

 private:
  [[nodiscard]] Survey survey(const Engine& engine, const Position& root) const {
    Survey found{job_};
    Checksum checksum;
    checksum.add(fmt::format("{} {} {} {} {}\n", to_string(root), root.topology() == Topology::flat, job_.depth,
                             job_.at, job_.units));
    const auto visit = [&](const WeightedPosition& entry) {
      throw_if_interrupted();
      const std::string line = position_line(entry);
      checksum.add(line);
      found.longest_line = std::max(found.longest_line, line.size());
      ++found.positions;
    };
    engine.frontier(root, job_.at, visit, interrupted);
    found.job.id = checksum.text();
    return found;
  }

  /// Walks the positions again, so that only one unit is in memory. With too few positions, some units are empty.
  void write_units(const Engine& engine, const Position& root, const Survey& found) const {
    Part part{found.job, 1};
    std::uint64_t seen = 0;
    std::string lines;
    const auto visit = [&](const WeightedPosition& entry) {
      lines += position_line(entry);
      ++seen;
      for (; part.number <= job_.units && seen * job_.units >= found.positions * part.number; ++part.number) {
        throw_if_interrupted();
        write_file(unit_path(folder_, part.number), format_unit(part, root.topology(), lines));
        lines.clear();
      }
    };
    engine.frontier(root, job_.at, visit, interrupted);
  }

  PositionFlags positions_;
  EngineOptions options_;
  Job job_;
  Path folder_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_split() { return std::make_unique<Split>(); }

}  // namespace othorro::cli
