#include "othorro/comparison.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <list>

#include "base/core/range.hpp"
#include "study/depth_series.hpp"

namespace othorro {
namespace {

using ContenderKind = Contender::Kind;

/// Without a depth, the slowest row should take less than this.
constexpr double seconds_without_a_depth = 3;

struct LeftOut {
  std::string_view name;
  OrderedParts rest;
};

constexpr std::array<LeftOut, 9> parts_to_leave_out{
    {{"evaluation", {.evaluation = false}},
     {"few-replies", {.few_replies = false}},
     {"table-and-deepening", {.deepening = false, .table_bounds = false, .table_move = false}},
     {"deepening", {.deepening = false}},
     {"table-move", {.table_move = false}},
     {"table-bounds", {.table_bounds = false}},
     {"null-windows", {.null_windows = false}},
     {"killer-reply", {.killer_reply = false}},
     {"early-try", {.early_try = false}}}};

bool is_wanted(Backend backend, Algorithm algorithm, const ComparisonOptions& options) {
  const auto& listed = options.algorithms;
  return options.backend.value_or(backend) == backend &&
         (listed.empty() || std::count(listed.begin(), listed.end(), algorithm) > 0);
}

void check_options(const ComparisonOptions& options) {
  for (const int depth : options.depths) check_range("depth", depth, 0, max_depth);
  if (options.orders.empty()) throw Error("a comparison needs an order of moves");
  if (!(options.limit_seconds.value_or(1) > 0)) throw Error("the limit of a comparison must be above 0 seconds");
  const auto wants = [&](Algorithm algorithm) {
    return is_wanted(options.backend.value_or(Backend::bitboard), algorithm, options);
  };
  const bool has_plain_search = wants(Algorithm::minmax) || wants(Algorithm::alpha_beta);
  if (options.backend == Backend::reference && !has_plain_search)
    throw Error("the reference backend has no ordered search");
  if (options.parts && !is_wanted(Backend::bitboard, Algorithm::ordered, options)) {
    throw Error("the parts are those of the ordered search on bitboards, which is left out");
  }
  if (!options.other) return;
  if (!has_plain_search) throw Error("another program is asked for minmax and alpha-beta, which are left out");
  const auto* const weights = std::get_if<EvaluationWeights>(&options.evaluation);
  if (weights == nullptr || *weights != EvaluationWeights{}) {
    throw Error("another program searches with mobility plus material, so the comparison takes no other evaluation");
  }
}

std::optional<bool> agreement(const Comparison& comparison) {
  const SearchResult* first = nullptr;
  const SearchResult* first_of_ours = nullptr;
  int rows = 0;
  for (const auto& [contender, result, seconds, given_up] : comparison.trials) {
    if (!result || contender.kind == ContenderKind::minimal_tree) continue;
    if (first == nullptr) first = &*result;
    if (result->value != first->value) return false;
    rows += contender.kind == ContenderKind::usual || contender.kind == ContenderKind::other_program ? 1 : 0;
    if (contender.kind == ContenderKind::other_program || comparison.order != MoveOrder::list) continue;
    if (first_of_ours == nullptr) first_of_ours = &*result;
    if (result->best_move != first_of_ours->best_move) return false;
  }
  return rows >= 2 ? std::optional(true) : std::nullopt;
}

/// Compares one set. It remembers its searches, so that a range of depths costs little more than the last.
class Comparer {
 public:
  explicit Comparer(const ComparisonOptions& options) : options_(options) {}

  [[nodiscard]] bool takes(const Position& position) const {
    return position.size() == positions_.front().size() && position.topology() == positions_.front().topology();
  }
  void add(const Position& position, std::size_t place) {
    positions_.push_back(position);
    places_.push_back(place);
  }

  int default_depth() { return rows_in(options_.orders.front()).front()->depth_within(seconds_without_a_depth); }

  std::vector<Comparison> compare(int depth, MoveOrder order) {
    std::vector<Comparison> comparisons;
    comparisons.reserve(places_.size());
    for (const std::size_t place : places_) comparisons.push_back({place, depth, order});
    for (DepthSeries* row : rows_in(order)) {
      const bool needs_ordered = row->contender().kind == ContenderKind::without_table;
      if (needs_ordered && !series({}).trials_at(depth).front().result) continue;
      const std::vector<SearchTrial>& trials = row->trials_at(depth);
      for (std::size_t at = 0; at < trials.size(); ++at) comparisons[at].trials.push_back(trials[at]);
    }
    for (Comparison& comparison : comparisons) comparison.agree = agreement(comparison);
    return comparisons;
  }

 private:
  DepthSeries& series(const Contender& contender, const OrderedParts& parts = {}) {
    const auto found = std::find_if(series_.begin(), series_.end(),
                                    [&](const DepthSeries& known) { return known.contender() == contender; });
    return found != series_.end() ? *found : series_.emplace_back(contender, parts, positions_, options_);
  }

  std::vector<DepthSeries*> rows_in(MoveOrder order) {
    std::vector<DepthSeries*> rows;
    for (const Backend backend : {Backend::reference, Backend::bitboard}) {
      if (is_wanted(backend, Algorithm::minmax, options_)) rows.push_back(&series({backend, Algorithm::minmax}));
      if (is_wanted(backend, Algorithm::alpha_beta, options_)) {
        rows.push_back(&series({.backend = backend, .algorithm = Algorithm::alpha_beta, .order = order}));
      }
    }
    if (is_wanted(Backend::bitboard, Algorithm::ordered, options_)) {
      if (options_.engine.hash_mib != 0U) rows.push_back(&series({.kind = ContenderKind::without_table}));
      rows.push_back(&series({}));
    }
    for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta}) {
      if (options_.other && is_wanted(options_.backend.value_or(Backend::bitboard), algorithm, options_)) {
        rows.push_back(&series({.algorithm = algorithm, .kind = ContenderKind::other_program}));
      }
    }
    if (options_.minimal_tree)
      rows.push_back(&series({.algorithm = Algorithm::alpha_beta, .kind = ContenderKind::minimal_tree}));
    for (const auto& [name, rest] : parts_to_leave_out) {
      if (options_.parts) rows.push_back(&series({.kind = ContenderKind::without_part, .left_out = name}, rest));
    }
    return rows;
  }

  const ComparisonOptions& options_;
  std::vector<Position> positions_;
  std::vector<std::size_t> places_;
  std::list<DepthSeries> series_;
};

}  // namespace

std::string backend_name(const Contender& contender) {
  return contender.kind == ContenderKind::other_program ? "other" : to_string(contender.backend);
}

std::string search_name(const Contender& contender) {
  if (contender.kind == ContenderKind::minimal_tree) return "minimal";
  return to_string(contender.algorithm) + (contender.kind == ContenderKind::without_table ? "-no-table" : "");
}

const SearchTrial* Comparison::find(Backend backend, Algorithm algorithm, Contender::Kind kind) const {
  const auto found = std::find_if(trials.begin(), trials.end(), [&](const SearchTrial& trial) {
    return trial.contender.backend == backend && trial.contender.algorithm == algorithm && trial.contender.kind == kind;
  });
  return found == trials.end() ? nullptr : &*found;
}

void check_comparison(const Position& position, const ComparisonOptions& options) {
  SearchOptions search;
  set_evaluation(search, options.evaluation);
  if (!search.learned) return;  // Any other evaluation takes any board.
  const bool has_reference = is_wanted(Backend::reference, Algorithm::minmax, options) ||
                             is_wanted(Backend::reference, Algorithm::alpha_beta, options);
  std::ignore = Engine({.backend = has_reference ? Backend::reference : Backend::bitboard}).search(position, 0, search);
}

void compare_searches(std::span<const Position> positions, const ComparisonOptions& options,
                      const std::function<void(const std::vector<Comparison>&)>& take) {
  check_options(options);
  std::list<Comparer> sets;
  for (std::size_t place = 0; place < positions.size(); ++place) {
    check_comparison(positions[place], options);
    auto set =
        std::find_if(sets.begin(), sets.end(), [&](const Comparer& each) { return each.takes(positions[place]); });
    (set != sets.end() ? *set : sets.emplace_back(options)).add(positions[place], place);
  }
  for (; !sets.empty(); sets.pop_front()) {
    Comparer& set = sets.front();
    for (const int depth : options.depths.empty() ? std::vector{set.default_depth()} : options.depths) {
      for (const MoveOrder order : options.orders) take(set.compare(depth, order));
    }
  }
}

std::optional<double> branching_factor(double nodes, int depth) {
  if (depth == 0) return std::nullopt;
  const auto uniform_tree = [&](double branching) {
    double size = 1;
    for (int ply = 0; ply < depth; ++ply) size = 1 + branching * size;
    return size;
  };
  // Bisection: each step finds one binary digit.
  double low = 0;
  double high = std::pow(nodes, 1.0 / depth);
  for (int step = 0; step < std::numeric_limits<double>::digits; ++step) {
    const double middle = (low + high) / 2;
    (uniform_tree(middle) <= nodes ? low : high) = middle;
  }
  return low;
}

}  // namespace othorro
