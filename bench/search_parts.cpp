// What each part of the ordered search earns, and how far its tree is from the minimal one. Prints Markdown tables.
#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "bitboard/isa/dispatch.hpp"
#include "positions.hpp"
#include "search/deepening.hpp"

namespace othorro::bench {
namespace {

std::unique_ptr<Kernels<8>> kernels_for(const Position& position) {
  return make_kernels(supported_isas().back(), Shape<8>(position));
}

struct Variant {
  const char* name;
  OrderedParts parts;
  double nodes = 0;
  std::vector<double> seconds{};

  void run(const std::vector<Position>& positions, int depth) {
    const auto start = std::chrono::steady_clock::now();
    nodes = 0;
    for (const Position& position : positions) {
      Deepening<8> ordered({supported_isas().back(), Shape<8>(position), position.side()}, position, {}, depth,
                           std::size_t{256} << 20, parts);
      nodes += static_cast<double>(ordered.search(depth).nodes);
    }
    seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    std::sort(seconds.begin(), seconds.end());
  }

  [[nodiscard]] double median() const { return seconds[seconds.size() / 2]; }
};

void print_parts(const std::vector<Position>& positions, int depth) {
  std::vector<Variant> variants{
      {"nothing", {}},
      {"the table and deepening", {.deepening = false, .table_bounds = false, .table_move = false}},
      {"deepening", {.deepening = false}},
      {"the table's bounds", {.table_bounds = false}},
      {"the table's move", {.table_move = false}},
      {"ordering by evaluation", {.evaluation = false}},
      {"extra weight on few replies", {.few_replies = false}},
      {"the killer reply", {.killer_reply = false}},
      {"the early try", {.early_try = false}},
      {"null windows", {.null_windows = false}}};
  for (int round = 0; round < 5; ++round) {
    for (Variant& variant : variants) variant.run(positions, depth);
  }
  const Variant& whole = variants.front();
  fmt::print("Depth {}: {:.0f} nodes in {:.2f} s.\n\n| left out | nodes | time |\n|---|---|---|\n", depth, whole.nodes,
             whole.median());
  for (const Variant& variant : variants) {
    fmt::print("| {} | {:.2f}× | {:.2f}× |\n", variant.name, variant.nodes / whole.nodes,
               variant.median() / whole.median());
  }
}

/// The smallest tree that proves a bound on the minmax value, found by branch and bound.
class MinimalTree {
 public:
  explicit MinimalTree(const Position& position) : kernels_(kernels_for(position)) {}

  /// The nodes to prove that the value is `bound` or more, if `at_least`, or else `bound` or less. It gives `limit`
  /// if that is false or takes as many.
  std::int64_t size(const Board<8>& board, int depth, int bound, bool at_least, std::int64_t limit) {
    std::vector<Turn<8>> turns = depth == 0 ? std::vector<Turn<8>>{} : turns_of(*kernels_, board);
    if (turns.empty()) {
      const int value = kernels_->evaluate(board);
      return (at_least ? value >= bound : value <= bound) ? 1 : limit;
    }
    if (depth > 1) {  // A small proof found early cuts the others short.
      std::vector<std::pair<int, Turn<8>>> ranked;
      ranked.reserve(turns.size());
      for (const Turn<8>& turn : turns) ranked.emplace_back(kernels_->evaluate(turn.board), turn);
      std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
      std::transform(ranked.begin(), ranked.end(), turns.begin(), [](const auto& pair) { return pair.second; });
    }
    std::int64_t nodes = at_least ? limit : 1;
    for (const Turn<8>& turn : turns) {
      if (at_least) {
        if (nodes > 2) nodes = 1 + size(turn.board, depth - 1, -bound, false, nodes - 1);
      } else if (nodes < limit) {
        nodes += size(turn.board, depth - 1, -bound, true, limit - nodes);
      }
    }
    return std::min(nodes, limit);
  }

 private:
  std::unique_ptr<Kernels<8>> kernels_;
};

void print_minimal_tree(const std::vector<Position>& positions) {
  fmt::print("\n| depth | minimal tree | ordered search | plain alpha-beta |\n|---|---|---|---|\n");
  for (const int depth : {4, 6}) {
    double minimal = 0, ordered = 0, plain = 0;
    for (const Position& position : positions) {
      const SearchResult result = Engine().search(position, depth);
      for (const bool at_least : {true, false}) {
        minimal += static_cast<double>(
            MinimalTree(position).size(to_board<8>(position), depth, result.value, at_least, INT32_MAX));
      }
      ordered += static_cast<double>(result.nodes);
      plain += static_cast<double>(Engine().search(position, depth, {.algorithm = Algorithm::alpha_beta}).nodes);
    }
    fmt::print("| {} | {:.0f} nodes | {:.1f}× | {:.1f}× |\n", depth, minimal, ordered / minimal, plain / minimal);
  }
}

}  // namespace
}  // namespace othorro::bench

int main() {  // NOLINT(bugprone-exception-escape)
  const auto positions = othorro::bench::listed("middle-games.txt");
  othorro::bench::print_parts(positions, 10);
  othorro::bench::print_minimal_tree(positions);
}
