// othorro compare: what pruning, bitboards and move ordering each gain.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/trial.hpp"
#include "flags/position_flags.hpp"
#include "flags/shared_flags.hpp"
#include "render/analysis.hpp"
#include "render/figures.hpp"
#include "terminal/output.hpp"

namespace othorro::cli {
namespace {

/// Without DEPTH, the slowest row should take less than this.
constexpr double minmax_seconds = 3;
constexpr double default_limit = 20;

struct Row {
  Backend backend;
  Algorithm algorithm;
  Trial trial{};
};

using Rows = std::array<Row, 5>;

bool agree(const Rows& rows) {
  const SearchResult* first = nullptr;
  for (const Row& row : rows) {
    if (!row.trial.result) continue;
    if (first == nullptr) first = &*row.trial.result;
    if (row.trial.result->value != first->value || row.trial.result->best_move != first->best_move) return false;
  }
  return true;
}

double speed_up(const Row& from, const Row& to) { return from.trial.seconds / std::max(to.trial.seconds, 1e-9); }

std::string format_ratio(double ratio) {
  return fmt::format("{:.{}f}x", ratio, ratio < 0.995 ? 2 : ratio < 9.95 ? 1 : 0);
}

/// On a logarithmic scale, so that gains that multiply have lengths that add. The longest ends at column 79.
std::string bar(const Rows& rows, const Row& first, const Row& row) {
  if (!is_terminal()) return "";
  double largest = 10;
  for (const Row& other : rows) largest = std::max(largest, other.trial.result ? speed_up(first, other) : 0);
  const long length = std::lround(15 * std::log(std::max(speed_up(first, row), 1.0)) / std::log(largest));
  std::string blocks;
  for (long i = 0; i <= length; ++i) blocks += "█";
  return fmt::format(" {}", styled(Style::green, blocks));
}

std::string why_skipped(const Trial& trial) {
  constexpr double year = 365 * 86400.0;
  if (trial.given_up) return fmt::format("  skipped: it had not ended after {}", format_time(trial.seconds));
  if (trial.seconds > 10 * year) return "  skipped: it would take years";
  return fmt::format("  skipped: it would take roughly {}", format_time(trial.seconds));
}

std::string table(const Rows& rows) {
  constexpr std::string_view names = "{:<10} {:<10}";
  constexpr std::string_view figures = " {:>5} {:>4} {:>11} {:>8} {:>8}";
  std::string text = styled(Style::bold, fmt::format(names, "backend", "algorithm") +
                                             fmt::format(figures, "value", "move", "nodes", "time", "speed-up"));
  const Row* first = nullptr;
  for (const Row& row : rows) {
    text += '\n';
    text += fmt::format(names, to_string(row.backend), to_string(row.algorithm));
    if (!row.trial.result) {
      text += styled(Style::dim, why_skipped(row.trial));
      continue;
    }
    if (first == nullptr) first = &row;
    const SearchResult& result = *row.trial.result;
    text += fmt::format(figures, fmt::format("{:+}", result.value), move_name(result.best_move), result.nodes,
                        format_time(row.trial.seconds), format_ratio(speed_up(*first, row)));
    text += bar(rows, *first, row);
  }
  return text + '\n';
}

/// The gain from one row to another that differs from it in one way.
std::string gain(std::string_view cause, const Row& from, const Row& to) {
  if (!from.trial.result || !to.trial.result) return "";
  const double nodes = static_cast<double>(from.trial.result->nodes) / static_cast<double>(to.trial.result->nodes);
  std::string tree = nodes == 1 ? "the same nodes" : "nearly the same nodes";
  if (nodes > 1.05) tree = format_ratio(nodes) + " fewer nodes";
  if (1 / nodes > 1.05) tree = format_ratio(1 / nodes) + " more nodes";
  return fmt::format("{:<34}{:>7} as fast, {}\n", cause, format_ratio(speed_up(from, to)), tree);
}

std::string gains(const Rows& rows) {
  const auto& [plain, pruned, bitboard, bitboard_pruned, ordered] = rows;
  return gain("pruning, on the reference:", plain, pruned) + gain("pruning, on bitboards:", bitboard, bitboard_pruned) +
         gain("bitboards, for minmax:", plain, bitboard) + gain("bitboards, for alpha-beta:", pruned, bitboard_pruned) +
         gain("ordering and the table:", bitboard_pruned, ordered);
}

std::string verdict(const Rows& rows) {
  const auto ran = std::count_if(rows.begin(), rows.end(), [](const Row& row) { return row.trial.result.has_value(); });
  if (ran < 2) return "Too few rows ran to compare them; try a smaller depth.";
  if (!agree(rows)) return styled(Style::red, "The rows DISAGREE on the value or the move.");
  return styled(Style::green, fmt::format("The {} rows that ran agree on the value and the move.", ran));
}

Json as_json(const Row& row) {
  Json json;
  json.set("backend", to_string(row.backend)).set("algorithm", to_string(row.algorithm));
  for (const char* key : {"value", "best_move", "nodes", "seconds"}) json.set(key, nullptr);
  if (const auto& result = row.trial.result) {
    json.set("value", result->value).set("best_move", result->best_move).set("nodes", result->nodes);
    json.set("seconds", row.trial.seconds);
  }
  return json.set("skipped", !row.trial.result);
}

class Compare : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"compare",
            "Race minmax, alpha-beta and the ordered search",
            {"othorro compare 7", "othorro compare --size 12", "othorro compare 12 --limit 120 --json"}};
  }

  void declare(Flags& flags) override {
    flags.number("DEPTH", depth_, 0, max_depth, "Plies to look ahead (default: what takes a few seconds)");
    flags.seconds("--limit SECONDS", limit_, "Skip a row that would take longer (default: 20)");
    positions_.declare(flags);
    declare_isa(flags, options_);
    declare_one_thread(flags);
    declare_hash(flags, options_);
    declare_json(flags, json_);
  }

  Exit run() override {
    const Engine bitboard(options_);
    const Engine reference({.backend = Backend::reference});
    return positions_.for_each(bitboard,
                               [&](const Position& position) { return compare(reference, bitboard, position); });
  }

 private:
  [[nodiscard]] Exit compare(const Engine& reference, const Engine& bitboard, const Position& position) const {
    Rows rows = {{{Backend::reference, Algorithm::minmax},
                  {Backend::reference, Algorithm::alpha_beta},
                  {Backend::bitboard, Algorithm::minmax},
                  {Backend::bitboard, Algorithm::alpha_beta},
                  {Backend::bitboard, Algorithm::ordered}}};
    if (!depth_) rows[0].trial = deepest_search(reference, Algorithm::minmax, position, minmax_seconds);
    const int depth = depth_ ? *depth_ : rows[0].trial.result->depth;
    for (Row& row : rows) {
      if (row.trial.result) continue;
      show_status(fmt::format("running {} {}", to_string(row.backend), to_string(row.algorithm)));
      row.trial = try_search(row.backend == Backend::reference ? reference : bitboard, row.algorithm, position, depth,
                             limit_.value_or(default_limit));
    }

    if (json_) {
      Json list = Json::array();
      for (const Row& row : rows) list.append(as_json(row));
      print_json(Json().set("depth", depth).set("agree", agree(rows)).set("rows", list));
    } else {
      print_section(fmt::format("{}; depth {}, {}, 1 thread\n{}\n{}{}\n", describe(position), depth,
                                describe_kernel(bitboard), table(rows), gains(rows), verdict(rows)));
    }
    return agree(rows) ? Exit::done : Exit::difference;
  }

  PositionFlags positions_;
  EngineOptions options_;
  std::optional<int> depth_;
  std::optional<double> limit_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace othorro::cli
