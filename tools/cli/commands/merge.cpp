// othorro merge: adds up the results of a split perft.
#include <fmt/format.h>

#include <map>

#include "cluster/folder.hpp"
#include "commands/commands.hpp"
#include "flags/shared_flags.hpp"
#include "render/figures.hpp"
#include "render/json.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

/// The job that most of the files belong to.
std::optional<Job> main_job(const std::vector<JobFile>& files) {
  std::map<std::string, int> votes;
  std::optional<Job> job;
  for (const JobFile& file : files) {
    if (!file.part) continue;
    const int count = ++votes[file.part->job.id];
    if (!job || count > votes[job->id]) job = file.part->job;
  }
  return job;
}

/// An Error says why the result will not do.
std::uint64_t leaves_of(const Path& unit, const Part& part) {
  const Path path = result_path(unit);
  if (!std::filesystem::exists(path)) throw Error("its result is missing");
  Result result;
  try {
    result = read_result(path);
  } catch (const Error& error) {
    throw Error(fmt::format("its result is damaged ({})", error.what()));
  }
  if (result.part.job != part.job) throw Error("its result is foreign: it belongs to another job");
  if (result.part != part) throw Error("its result is foreign: it belongs to another unit");
  return result.leaves;
}

class Merge : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"merge", "Add up the results of a split perft", {"othorro merge job", "othorro merge job --json"}};
  }

  void declare(Flags& flags) override {
    flags.text("DIR", folder_, "The folder that split wrote").required = true;
    declare_json(flags, json_);
  }

  Exit run() override {
    const std::vector<JobFile> units = list_files(folder_, ".unit");
    const std::vector<JobFile> results = list_files(folder_, ".result");
    std::optional<Job> job = main_job(units);
    if (!job) job = main_job(results);
    if (!job) throw Error(fmt::format("{} holds no good unit or result", folder_.string()));

    std::map<Path, std::optional<Part>> parts;
    for (const auto* files : {&units, &results}) {
      for (const JobFile& file : *files) parts[file.path] = file.part;
    }

    std::uint64_t total = 0;
    bool whole = true;
    for (Part part{*job, 1}; part.number <= job->units; ++part.number) {
      const Path unit = unit_path(folder_, part.number);
      std::uint64_t leaves = 0;
      try {
        leaves = leaves_of(unit, part);
      } catch (const Error& error) {
        note(fmt::format("redo {}: {}{}", unit.string(), error.what(),
                         parts[unit] == part ? "" : "; the unit is lost too, so run the same split again first"));
        whole = false;
      }
      total = add_counts(total, leaves);
      parts.erase(unit);
      parts.erase(result_path(unit));
    }
    for (const auto& [path, part] : parts) {
      if (part && part->job == *job) continue;  // A spare copy
      note(fmt::format("{} is foreign to this job; move it away", path.string()));
      whole = false;
    }
    if (!whole) return Exit::bad_input;

    if (json_) {
      print_json(Json().set("depth", job->depth).set("nodes", total).set("units", job->units));
    } else {
      print(fmt::format("depth {}: {} leaves, from {}\n", job->depth, total, counted(job->units, "unit")));
    }
    return Exit::done;
  }

 private:
  Path folder_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_merge() { return std::make_unique<Merge>(); }

}  // namespace othorro::cli
