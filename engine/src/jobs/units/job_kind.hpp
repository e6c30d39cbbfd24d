// All that differs between the kinds of job once they are split: what their files hold, and how a unit is worked.
#pragma once

#include "jobs/units/format.hpp"
#include "jobs/units/job_lines.hpp"

namespace othorro::jobs {

class JobKind {
 public:
  virtual ~JobKind() = default;

  /// What the first word of each of its files starts with.
  [[nodiscard]] virtual std::string_view prefix() const = 0;
  /// The lines of a header that give the plan, but for its units.
  [[nodiscard]] virtual std::string plan_lines(const Plan& plan) const = 0;
  virtual Plan read_plan(JobLines& lines) const = 0;

  /// How many units such a job may have. Between the two, its files tell.
  [[nodiscard]] virtual int fewest_units(const Plan& plan) const = 0;
  [[nodiscard]] virtual int most_units(const Plan& plan) const = 0;
  /// The files beside its units and results, which a split makes again if they are damaged.
  [[nodiscard]] virtual std::vector<Path> other_files(const Path& folder) const = 0;

  /// These are for the lines after the header.
  virtual void read_unit(JobLines& lines, Unit& unit) const = 0;
  [[nodiscard]] virtual std::string result_lines(const Result& result) const = 0;
  virtual void read_result(JobLines& lines, Result& result) const = 0;

  /// No result of the unit has a longer text.
  [[nodiscard]] virtual Result longest_result(const Unit& unit) const = 0;
  /// It writes no file.
  virtual Work work(Engine& engine, const Unit& unit, const WorkOptions& options) const = 0;
};

const JobKind& perft_kind();
const JobKind& solve_kind();

inline const JobKind& kind_of(const Job& job) { return job.plan.kind == Kind::solve ? solve_kind() : perft_kind(); }

}  // namespace othorro::jobs
