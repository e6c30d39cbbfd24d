// othorro compare: what pruning, bitboards, move ordering and the table each gain.
#include <fmt/format.h>

#include <set>

#include "commands/commands.hpp"
#include "flags/position_flags.hpp"
#include "flags/ranges.hpp"
#include "flags/search_flags.hpp"
#include "flags/shared_flags.hpp"
#include "render/comparison.hpp"
#include "render/json.hpp"
#include "terminal/output.hpp"
#include "terminal/progress.hpp"
#include "terminal/signals.hpp"

namespace othorro::cli {
namespace {

/// Without a depth, the slowest row should take less than this.
constexpr double minmax_seconds = 3;

class Compare : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"compare",
            "Race minmax, alpha-beta and the ordered search",
            {"othorro compare 7", "othorro compare --size 12", "othorro compare 6 --order best-first",
             "othorro compare --depths 1-9 --csv",
             "othorro compare --depths 1-8 --sizes 5,6,10 --algorithms minmax,alpha-beta",
             "othorro compare --depths 1-12 --json | othorro-plot searches.png"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead (default: what takes a few seconds)");
    flags.add("--depths LIST", "Compare at each of these depths, such as 1-9 or 2,4,6",
              [this](const std::string& text) {
                for (const int depth : parse_ranges("--depths", "depth", text, 0, max_depth)) depths_.insert(depth);
              });
    declare_algorithms(flags, options_.algorithms);
    flags.seconds("--limit SECONDS", limit_,
                  fmt::format("Skip a row that would take longer (default: {:g})", options_.limit_seconds));
    declare_order(flags, order_);
    declare_eval(flags, [this](const AnyEvaluation& evaluation) {
      if (std::holds_alternative<UseLearned>(evaluation)) {
        throw Error("this command runs the reference too, which has no learned evaluation");
      }
      options_.evaluation = evaluation;
    });
    positions_.declare(flags);
    positions_.declare_sizes(flags);
    declare_isa(flags, options_.engine);
    declare_one_thread(flags);
    declare_hash(flags, options_.engine);
    declare_json(flags, json_);
    flags.toggle("--csv", csv_, "Print a table for a spreadsheet");
  }

  Exit run() override {
    if (depth_ && !depths_.empty()) throw Error("give DEPTH or --depths, not both");
    if (json_ && csv_) throw Error("give --json or --csv, not both");
    options_.order = order_.value_or(options_.order);
    options_.limit_seconds = limit_.value_or(options_.limit_seconds);
    options_.stop = interrupted;
    const Engine engine(options_.engine);
    const Exit status =
        positions_.for_each(engine, [&](const Position& position) { return compare(engine, position); });
    for (const std::string& summary : summaries_) print_section(summary);
    return status;
  }

 private:
  Exit compare(const Engine& engine, const Position& position) {
    std::optional<Progress> progress;
    ComparisonOptions options = options_;
    options.on_search = [&](const Contender& contender, int depth, double seconds) {
      progress.emplace(fmt::format("{} {} to depth {}", to_string(contender.backend), search_name(contender), depth));
      progress->expect(seconds);
    };
    Comparer comparer(position, options);

    const ComparisonSetting setting{engine, position, options, positions_.number()};
    const std::set<int> depths =
        depths_.empty() ? std::set{depth_ ? *depth_ : comparer.depth_within(minmax_seconds)} : depths_;
    Exit status = Exit::done;
    std::vector<Comparison> sweep;
    for (const int depth : depths) {
      const Comparison& comparison = sweep.emplace_back(comparer.compare(depth));
      progress.reset();
      report(setting, comparison);
      if (comparison.agree == false) status = Exit::difference;
    }
    if (!json_ && !csv_ && (sweep.size() > 1 || positions_.has_sizes()))
      summaries_.push_back(sweep_as_text(position, sweep));
    return status;
  }

  void report(const ComparisonSetting& setting, const Comparison& comparison) const {
    if (json_) return print_json(comparison_as_json(setting, comparison));
    if (!csv_) return print_section(comparison_as_text(setting, comparison));
    for (const Json& row : comparison_as_rows(setting, comparison)) print_csv(row);
  }

  PositionFlags positions_;
  ComparisonOptions options_;
  std::optional<int> depth_;
  std::set<int> depths_;
  std::optional<double> limit_;
  std::optional<MoveOrder> order_;
  bool json_ = false;
  bool csv_ = false;
  std::vector<std::string> summaries_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace othorro::cli
