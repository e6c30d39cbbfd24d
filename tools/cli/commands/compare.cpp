// othorro compare: what pruning, bitboards, move ordering and the table each gain.
#include <algorithm>
#include <cmath>
#include <set>

#include "commands/commands.hpp"

namespace othorro::cli {
namespace {

double speed_up(const SearchTrial& from, const SearchTrial& to) { return from.seconds / std::max(to.seconds, 1e-9); }

/// On a logarithmic scale, so that gains that multiply have lengths that add.
std::string speed_bar(const std::vector<SearchTrial>& trials, const SearchTrial& first, const SearchTrial& trial) {
  if (!is_terminal()) return "";
  constexpr int longest = 8;  // It ends at column 79.
  double largest = 10;
  for (const SearchTrial& other : trials) largest = std::max(largest, other.result ? speed_up(first, other) : 0);
  const long length = std::lround((longest - 1) * std::log(std::max(speed_up(first, trial), 1.0)) / std::log(largest));
  std::string blocks;
  for (long i = 0; i <= length; ++i) blocks += "█";
  return fmt::format(" {}", styled(Style::green, blocks));
}

std::string why_skipped(const SearchTrial& trial) {
  constexpr double year = 365 * 86400.0;
  if (trial.given_up) return fmt::format("  skipped: it had not ended after {}", format_time(trial.seconds));
  if (trial.seconds > 10 * year) return "  skipped: it would take years";
  return fmt::format("  skipped: it would take roughly {}", format_time(trial.seconds));
}

std::string table_of_trials(const std::vector<SearchTrial>& trials) {
  constexpr std::string_view names = "{:<9} {:<10}";
  constexpr std::string_view figures = " {:>5} {:>4} {:>10} {:>9} {:>8} {:>8}";
  std::string text =
      styled(Style::bold, fmt::format(names, "backend", "algorithm") +
                              fmt::format(figures, "value", "move", "nodes", "branching", "time", "speed-up"));
  const SearchTrial* first = nullptr;
  for (const SearchTrial& trial : trials) {
    const Contender& contender = trial.contender;
    text += '\n';
    text += fmt::format(names, contender.without_table ? "no table" : to_string(contender.backend),
                        to_string(contender.algorithm));
    if (!trial.result) {
      text += styled(Style::dim, why_skipped(trial));
      continue;
    }
    if (first == nullptr) first = &trial;
    const SearchResult& result = *trial.result;
    const std::optional<double> branching = branching_factor(result);
    text += fmt::format(figures, fmt::format("{:+}", result.value), move_name(result.best_move), result.nodes,
                        branching ? fmt::format("{:.2f}", *branching) : "-", format_time(trial.seconds),
                        format_ratio(speed_up(*first, trial)));
    text += speed_bar(trials, *first, trial);
  }
  return text + '\n';
}

/// The gain from one search to another that differs from it in one way.
std::string describe_gain(std::string_view cause, const SearchTrial& from, const SearchTrial& to) {
  if (!from.result || !to.result) return "";
  const double nodes = static_cast<double>(from.result->nodes) / static_cast<double>(to.result->nodes);
  std::string tree = nodes == 1 ? "the same nodes" : "nearly the same nodes";
  if (nodes > 1.05) tree = format_ratio(nodes) + " fewer nodes";
  if (1 / nodes > 1.05) tree = format_ratio(1 / nodes) + " more nodes";
  return fmt::format("{:<34}{:>7} as fast, {}\n", cause, format_ratio(speed_up(from, to)), tree);
}

/// The row of that search, or one without a result if --algorithms left it out.
SearchTrial trial_of(const Comparison& comparison, Backend backend, Algorithm algorithm) {
  const auto found = std::find_if(comparison.rows.begin(), comparison.rows.end(), [&](const SearchTrial& row) {
    return row.contender.backend == backend && row.contender.algorithm == algorithm;
  });
  return found == comparison.rows.end() ? SearchTrial() : *found;
}

std::string describe_gains(const Comparison& comparison) {
  const SearchTrial plain = trial_of(comparison, Backend::reference, Algorithm::minmax);
  const SearchTrial pruned = trial_of(comparison, Backend::reference, Algorithm::alpha_beta);
  const SearchTrial bitboard = trial_of(comparison, Backend::bitboard, Algorithm::minmax);
  const SearchTrial bitboard_pruned = trial_of(comparison, Backend::bitboard, Algorithm::alpha_beta);
  const SearchTrial ordered = trial_of(comparison, Backend::bitboard, Algorithm::ordered);
  const std::optional<SearchTrial>& without_table = comparison.without_table;
  return describe_gain("pruning, on the reference:", plain, pruned) +
         describe_gain("pruning, on bitboards:", bitboard, bitboard_pruned) +
         describe_gain("bitboards, for minmax:", plain, bitboard) +
         describe_gain("bitboards, for alpha-beta:", pruned, bitboard_pruned) +
         describe_gain("ordering, with no table:", bitboard_pruned, without_table.value_or(ordered)) +
         (without_table ? describe_gain("the table, on top of ordering:", *without_table, ordered) : "");
}

std::string describe_agreement(const Comparison& comparison, const std::vector<SearchTrial>& trials, MoveOrder order) {
  if (!comparison.agree) return "Too few rows ran to compare them.";
  const bool by_move = order == MoveOrder::list;
  if (!*comparison.agree) {
    return styled(Style::red, fmt::format("The rows DISAGREE on the value{}.", by_move ? " or the move" : ""));
  }
  const auto ran =
      std::count_if(trials.begin(), trials.end(), [](const SearchTrial& row) { return row.result.has_value(); });
  return styled(Style::green, fmt::format("The {} rows that ran agree on the value{}.", ran,
                                          by_move ? " and the move" : "; the order may change the move"));
}

std::string comparison_as_text(const ComparisonSetting& setting, const Comparison& comparison) {
  const std::vector<SearchTrial> trials = all_trials(comparison);
  const auto* const weights = std::get_if<EvaluationWeights>(&setting.options.evaluation);
  const bool is_weighted = weights != nullptr && *weights != EvaluationWeights{};
  return fmt::format("{}; depth {}{}, {}, 1 thread\n{}\n{}{}\n", describe(setting.position), comparison.depth,
                     describe_variation(setting.options.order, is_weighted ? std::optional(*weights) : std::nullopt,
                                        weights == nullptr),
                     describe_kernel(setting.engine), table_of_trials(trials), describe_gains(comparison),
                     describe_agreement(comparison, trials, setting.options.order));
}

/// One table with a row for each depth. `sweep` must not be empty.
std::string sweep_as_text(const Position& position, const std::vector<Comparison>& sweep) {
  constexpr std::string_view figures = " {:>12} {:>9}";
  std::vector<Algorithm> algorithms;
  std::string heading = "depth value";
  for (const SearchTrial& row : sweep.front().rows) {
    if (row.contender.backend != Backend::bitboard) continue;
    heading += fmt::format(figures, to_string(algorithms.emplace_back(row.contender.algorithm)), "time");
  }
  std::string text = fmt::format("Summary for the {}: nodes and time on bitboards\n{}\n", describe(position),
                                 styled(Style::bold, heading));
  for (const Comparison& comparison : sweep) {
    std::string value = "-", cells;
    for (const Algorithm algorithm : algorithms) {
      const SearchTrial trial = trial_of(comparison, Backend::bitboard, algorithm);
      if (trial.result) value = signed_text(trial.result->value);
      cells += trial.result ? fmt::format(figures, trial.result->nodes, format_time(trial.seconds))
                            : fmt::format(figures, "skipped", "-");
    }
    text += fmt::format("{:>5} {:>5}{}{}\n", comparison.depth, value, cells,
                        comparison.agree == false ? styled(Style::red, "  DISAGREE") : "");
  }
  return text;
}

/// Without a depth, the slowest row should take less than this.
constexpr double minmax_seconds = 3;

class Compare : public CommandBase {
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
    flags.add("--limit SECONDS",
              fmt::format("Skip a row that would take longer (default: {:g})", options_.limit_seconds),
              [this](const std::string& text) { options_.limit_seconds = parse_seconds("--limit", text).count(); });
    declare_order(flags, order_);
    declare_eval(flags, [this](const AnyEvaluation& evaluation) { options_.evaluation = evaluation; });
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

  ComparisonOptions options_;
  std::optional<int> depth_;
  std::set<int> depths_;
  std::optional<MoveOrder> order_;
  bool csv_ = false;
  std::vector<std::string> summaries_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace othorro::cli
