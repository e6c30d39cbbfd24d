// Weighted sums, orders of moves and trees: the bitboards against the reference, and both against the definitions.
#include <gmock/gmock.h>

#include "othorro/search_tree.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::array all_orders = {MoveOrder::list, MoveOrder::reverse, MoveOrder::best_first, MoveOrder::worst_first};

/// Small enough for the reference, with passes, finished games, walls and edges, in each layout.
std::vector<std::pair<Position, int>> guided_cases() {
  std::vector<std::pair<Position, int>> cases = {{Position::start(2), 3}, {Position::start(3), 9},
                                                 {Position::start(8), 0}, {Position::start(8), 1},
                                                 {Position::start(8), 4}, {Position::start(6, Topology::flat), 4}};
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Topology topology = seed % 3 == 0 ? Topology::flat : Topology::torus;
    cases.emplace_back(made_up(4 + static_cast<int>(seed % 5), 6, static_cast<int>(seed % 2), seed, topology), 7);
  }
  for (const int size : {9, 17, 33}) cases.emplace_back(made_up(size, 5, 3, size), 3);
  cases.emplace_back(played_out(10, 60, 1), 2);  // More moves than a vector holds.
  return cases;
}

std::string spelled_out(const SearchNode& node) {
  const auto end = [](const std::optional<int>& value) { return value ? std::to_string(*value) : "inf"; };
  std::string text = (node.move ? to_string(*node.move) : "") + ' ' + std::to_string(node.value) + ' ' +
                     end(node.window.alpha) + ' ' + end(node.window.beta) + (node.on_best_line ? "*(" : "(");
  for (const SearchNode& child : node.children) text += spelled_out(child);
  return text + to_string(node.pruned) + ')';
}

std::uint64_t size_of(const SearchNode& node) {
  std::uint64_t size = 1;
  for (const SearchNode& child : node.children) size += size_of(child);
  return size;
}

void expect_same_search(const SearchResult& result, const SearchResult& expected) {
  EXPECT_EQ(result.value, expected.value);
  EXPECT_EQ(result.best_move, expected.best_move);
  EXPECT_EQ(result.pv, expected.pv);
  EXPECT_EQ(result.moves, expected.moves);
  EXPECT_EQ(result.nodes, expected.nodes);
}

/// Every node lists all its turns, in the order that was asked for.
void expect_in_order(const SearchNode& node, const Position& position, int depth, MoveOrder order) {
  const Engine engine;
  std::vector<MoveValue> ranked = engine.search(position, depth, {Algorithm::minmax, {}, true}).moves;
  if (order == MoveOrder::reverse) std::reverse(ranked.begin(), ranked.end());
  const int sign = order == MoveOrder::best_first ? -1 : order == MoveOrder::worst_first ? 1 : 0;
  std::stable_sort(ranked.begin(), ranked.end(), [&](auto a, auto b) { return sign * a.value < sign * b.value; });

  ASSERT_EQ(node.children.size() + node.pruned.size(), ranked.size());
  auto next = ranked.begin();
  for (const SearchNode& child : node.children) {
    ASSERT_EQ(child.move, next->move);
    expect_in_order(child, engine.play(position, next++->move), depth - 1, order);
  }
  for (const Move move : node.pruned) EXPECT_EQ(move, next++->move);
}

TEST(Orders, FollowTheTrueValuesAtEveryNode) {
  for (const auto& [position, depth] : guided_cases()) {
    for (const MoveOrder order : all_orders) {
      SCOPED_TRACE(to_string(position) + ' ' + to_string(order));
      expect_in_order(search_tree(Engine(), position, depth, {.order = order}).root, position, depth, order);
    }
  }
}

TEST(Orders, AreRefusedByOtherAlgorithms) {
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::ordered}) {
    const SearchOptions options{.algorithm = algorithm, .order = MoveOrder::reverse};
    EXPECT_THAT([&] { return Engine().search(Position::start(4), 2, options); },
                ThrowsMessage<Error>(HasSubstr("plain alpha-beta")));
  }
  EXPECT_THROW(search_tree(Engine(), Position::start(4), 2, {.algorithm = Algorithm::ordered}), Error);
}

TEST(Orders, StartAfreshAtEachDepthOfATimedSearch) {
  const Position position = played_out(4, 6, 3);
  for (const MoveOrder order : all_orders) {
    SearchOptions options{.algorithm = Algorithm::alpha_beta, .order = order};
    std::uint64_t nodes = 0;
    options.on_depth = [&](const SearchResult& result) {
      const SearchResult alone = Engine().search(position, result.depth, options);
      EXPECT_EQ(result.pv, alone.pv);
      EXPECT_EQ(result.nodes, nodes += alone.nodes);
    };
    EXPECT_EQ(Engine().search_for(position, std::chrono::hours(1), options).depth, 12);
  }
}

TEST(Trees, AreTheSameOnBothBackendsAndAsLargeAsTheSearch) {
  std::vector<SearchOptions> variants = {{.algorithm = Algorithm::minmax},
                                         {.algorithm = Algorithm::alpha_beta, .all_moves = true},
                                         {.all_moves = true, .order = MoveOrder::worst_first},
                                         {.weights = {{2, -1, 3}}, .order = MoveOrder::best_first}};
  for (const MoveOrder order : all_orders) variants.push_back({.algorithm = Algorithm::alpha_beta, .order = order});
  for (const auto& [position, depth] : guided_cases()) {
    for (const SearchOptions& options : variants) {
      SCOPED_TRACE(to_string(position) + ", variant " + std::to_string(&options - variants.data()));
      const SearchTree expected = search_tree(reference_engine(), position, depth, options);
      EXPECT_EQ(size_of(expected.root), expected.result.nodes);
      EXPECT_EQ(expected.root.value, expected.result.value);
      expect_same_search(reference_engine().search(position, depth, options), expected.result);
      for (const Isa isa : supported_isas()) {
        const Engine engine({.isa = isa});
        EXPECT_EQ(spelled_out(search_tree(engine, position, depth, options).root), spelled_out(expected.root)) << isa;
        expect_same_search(engine.search(position, depth, options), expected.result);
      }
    }
  }
}

TEST(Trees, AreRefusedPastTheLimitInAnyOrder) {
  const std::uint64_t perfts_0_to_7 = 1 + 4 + 12 + 56 + 244 + 1396 + 8200 + 55180;
  EXPECT_EQ(size_of(search_tree(Engine(), Position::start(8), 7, {.algorithm = Algorithm::minmax}).root),
            perfts_0_to_7);
  for (const MoveOrder order : {MoveOrder::list, MoveOrder::worst_first}) {
    EXPECT_THAT([&] { return search_tree(Engine(), Position::start(8), 40, {.order = order}); },
                ThrowsMessage<Error>(HasSubstr("more than 100000 nodes")));
  }
}

TEST(Frontier, WrapsOnATorusOnlyAndIgnoresWalls) {
  const auto lead = [](Topology topology, Cell corner) {
    Position position(4, topology);
    for (int square = 0; square < 16; ++square) position.set({square / 4, square % 4}, Cell::black);
    position.set({0, 0}, corner);
    position.set({3, 3}, Cell::white);
    return reference_engine().search(position, 0, {.weights = {{0, 0, 1}}}).value;
  };
  EXPECT_EQ(lead(Topology::torus, Cell::empty), 7 - 1);
  EXPECT_EQ(lead(Topology::flat, Cell::empty), 3);
  EXPECT_EQ(lead(Topology::torus, Cell::wall), 0);
}

TEST(WeightedSums, AreTheReferencesInEverySearchAndLayout) {
  constexpr std::array<EvaluationWeights, 5> sums{
      {{0, 0, 1}, {2, 1, -1}, {-3, 7, 0}, {max_weight, -max_weight, max_weight}, {0, 1, 0}}};
  unsigned seed = 0;
  for (const int size : {2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13, 15, 16, 17, 31, 32, 33, 63, 64}) {
    for (const Topology topology : {Topology::torus, Topology::flat}) {
      for (const int walls : {0, size / 2}) {
        if (topology == Topology::flat && size > max_flat_size) continue;
        // Enough nodes at the last ply but one for minmax to slice them.
        ++seed;
        const bool opening = walls == 0 && size >= 4 && (topology == Topology::torus || size % 2 == 0) && size <= 33;
        const Position position = opening && seed % 3 != 0 ? played_out(size, size * size - 10, seed, topology)
                                                           : made_up(size, size <= 33 ? 12 : 7, walls, seed, topology);
        const int depth = size <= 9 ? 4 : 3;
        SearchOptions options{.all_moves = seed % 2 == 0, .weights = sums[seed % sums.size()]};
        SCOPED_TRACE(to_string(position) + ", seed " + std::to_string(seed));
        const SearchResult expected = reference_engine().search(position, depth, options);
        for (const Isa isa : supported_isas()) {
          for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
            SCOPED_TRACE(to_string(isa) + ' ' + to_string(algorithm));
            options.algorithm = algorithm;
            const SearchResult result = Engine({.isa = isa}).search(position, depth, options);
            EXPECT_EQ(result.value, expected.value);
            EXPECT_EQ(result.best_move, expected.best_move);
            EXPECT_EQ(result.moves, expected.moves);
            if (algorithm == Algorithm::alpha_beta) expect_same_search(result, expected);
          }
        }
      }
    }
  }
}

}  // namespace
}  // namespace othorro::testing
