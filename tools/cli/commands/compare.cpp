// othorro compare: what pruning, bitboards, move ordering and the table each gain.
#include <algorithm>
#include <set>

#include "commands/commands.hpp"
#include "render/comparison_text.hpp"

namespace othorro::cli {
namespace {

class Compare : public CommandBase {
 public:
  [[nodiscard]] Help help() const override {
    return {"compare",
            "Race minmax, alpha-beta and the ordered search",
            {"othorro compare 7", "othorro compare --size 12", "othorro compare 6 --order list,killer --minimal",
             "othorro compare --depths 1-8 --sizes 5,6,10 --algorithms minmax,alpha-beta",
             "othorro positions --count 50 --empties 30 | othorro compare --file - --depths 1-6",
             "othorro compare --depths 1-12 --json | othorro-plot searches.png"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead (default: what takes a few seconds)");
    flags.add("--depths LIST", "Compare at each of these depths, such as 1-9 or 2,4,6",
              [this](const std::string& text) {
                for (const int depth : parse_ranges("--depths", "depth", text, 0, max_depth)) depths_.insert(depth);
              });
    declare_orders(flags, options_.orders);
    declare_algorithms(flags, options_.algorithms);
    flags.choice("--backend", options_.backend, {{"bitboard", Backend::bitboard}, {"reference", Backend::reference}},
                 "Only the rows of this backend");
    flags.add(
        "--limit SECONDS",
        "Skip a row that would take longer for all the positions (default: 20, or 2 for the reference on several)",
        [this](const std::string& text) { options_.limit_seconds = parse_seconds("--limit", text).count(); });
    flags.toggle("--summary", summary_, "Medians and quartiles over the positions (the text's default for several)");
    flags.toggle("--minimal", options_.minimal_tree, "Also find the smallest tree that proves the value");
    flags.toggle("--parts", options_.parts, "Also leave out each idea of the ordered search in turn");
    flags.text("--against COMMAND", command_, "Also time this program's minmax and alpha-beta, and check their values");
    declare_eval(flags, [this](const AnyEvaluation& evaluation) { options_.evaluation = evaluation; });
    positions_.declare(flags);
    positions_.declare_sizes(flags);
    declare_isa(flags, options_.engine);
    flags.number("--threads N", options_.engine.threads, 1, max_threads,
                 "For minmax and the ordered search on bitboards (default: 1)");
    declare_hash(flags, options_.engine);
    declare_json(flags, json_);
    flags.toggle("--csv", csv_, "Print a table for a spreadsheet");
  }

  Exit run() override {
    if (depth_ && !depths_.empty()) throw Error("give DEPTH or --depths, not both");
    if (json_ && csv_) throw Error("give --json or --csv, not both");
    if (depth_) depths_ = {*depth_};
    options_.depths.assign(depths_.begin(), depths_.end());
    options_.stop = interrupted;
    status_ = positions_.for_each(Engine(options_.engine), [&](const Position& position) {
      check_comparison(position, options_);
      boards_.push_back(position);
      numbers_.push_back(positions_.number());
      return Exit::done;
    });
    if (command_) options_.other = searches_of_program(*command_, interrupted);
    summary_ |= !json_ && !csv_ && boards_.size() > 1;
    try {
      compare();
    } catch (const std::exception&) {
      print_held();
      throw;
    }
    print_held();
    return status_;
  }

 private:
  void compare() {
    std::optional<Progress> progress;
    ComparisonOptions options = options_;
    options.on_search = [&](const Contender& contender, int depth, double seconds) {
      progress.emplace(fmt::format("{} {} to depth {}", backend_name(contender), search_name(contender), depth));
      progress->expect(seconds);
    };
    compare_searches(boards_, options, [&](const std::vector<Comparison>& set) {
      progress.reset();
      if (agreement_of(set) == false) status_ = std::max(status_, Exit::difference);
      if (!summary_) report_each(set);
      if (!json_ && !csv_) return add_to_summary(set);
      if (!summary_) return;
      for (const Json& row : summary_as_rows(setting_of(set.front()), set, csv_)) (csv_ ? print_csv : print_json)(row);
    });
  }

  [[nodiscard]] ComparisonSetting setting_of(const Comparison& comparison) const {
    return {boards_[comparison.place], options_, numbers_[comparison.place]};
  }

  /// The results come a depth at a time, and go out a position at a time. So they are held from the first set that has
  /// several positions.
  void report_each(const std::vector<Comparison>& set) {
    if (set.size() == 1 && held_.empty()) return report(set.front());
    held_.insert(held_.end(), set.begin(), set.end());
  }

  void report(const Comparison& comparison) const {
    const ComparisonSetting setting = setting_of(comparison);
    if (json_) return print_json(comparison_as_json(setting, comparison));
    if (!csv_) return print_section(comparison_as_text(setting, comparison));
    for (const Json& row : comparison_as_rows(setting, comparison)) print_csv(row);
  }

  /// A depth is summed up once all its orders are done. After the tables of one position, the summary is held to the
  /// end.
  void add_to_summary(const std::vector<Comparison>& set) {
    by_order_.push_back(set);
    if (by_order_.size() < options_.orders.size()) return;
    const std::string rows = summary_as_text(std::exchange(by_order_, {}));
    const bool is_new_set = std::exchange(summed_up_, set.front().place) != set.front().place;
    const std::string heading = is_new_set ? summary_heading(setting_of(set.front()), set.size()) : "";
    if (summary_) return is_new_set ? print_section(heading + rows) : print(rows);
    if (depths_.size() > 1 || options_.orders.size() > 1) held_summary_ += heading + rows;
  }

  void print_held() {
    std::stable_sort(held_.begin(), held_.end(),
                     [](const Comparison& a, const Comparison& b) { return a.place < b.place; });
    for (const Comparison& comparison : held_) report(comparison);
    if (!held_summary_.empty()) print_section(held_summary_);
  }

  ComparisonOptions options_;
  std::optional<int> depth_;
  std::set<int> depths_;
  std::optional<std::string> command_;
  bool csv_ = false;
  bool summary_ = false;

  std::vector<Position> boards_;
  std::vector<int> numbers_;  ///< Their places in the file.
  Exit status_ = Exit::done;
  std::vector<Comparison> held_;
  std::vector<std::vector<Comparison>> by_order_;
  std::optional<std::size_t> summed_up_;  ///< The first position of the set whose summary has begun.
  std::string held_summary_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace othorro::cli
