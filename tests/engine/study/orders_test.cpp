// The orders that courses teach and the minimal tree, against their definitions written out with the rules alone.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "othorro/random_positions.hpp"
#include "othorro/search_tree.hpp"
#include "support/engines.hpp"

namespace othorro::testing {
namespace {

constexpr int unbounded = 1'000'000;

/// With passes, finished games, walls and edges, in two layouts.
std::vector<std::pair<Position, int>> small_trees() {
  std::vector<std::pair<Position, int>> trees{
      {Position::start(8), 5}, {Position::start(3), 7}, {played_out(9, 12, 1), 3}};
  for (unsigned seed = 0; seed < 24; ++seed) {
    trees.emplace_back(
        made_up(4 + static_cast<int>(seed % 3), 7, seed % 2, seed, seed % 3 == 0 ? Topology::flat : Topology::torus),
        2 + seed % 5);
  }
  return trees;
}

struct DefinedOrder {
  MoveOrder order;
  Engine engine{};
  std::map<int, Square> killers{};
  std::map<std::pair<Side, Square>, int> history{};
  std::uint64_t nodes = 0;

  int search(const Position& position, int depth, int ply, int alpha, int beta) {
    ++nodes;
    const std::vector<Move> turns = depth == 0 ? std::vector<Move>() : engine.turns(position);
    if (turns.empty()) return engine.evaluate(position);
    std::multimap<int, Move> by_rank;
    for (const Move turn : turns) by_rank.emplace(rank_of(position, turn, ply), turn);
    int best = -unbounded;
    for (const auto& [rank, turn] : by_rank) {
      best = std::max(best, -search(engine.play(position, turn), depth - 1, ply + 1, -beta, -std::max(alpha, best)));
      if (best < beta) continue;
      if (turn.is_pass()) break;
      killers[ply] = turn.square();
      history[{position.side(), turn.square()}] += depth * depth;
      break;
    }
    return best;
  }

  int rank_of(const Position& position, Move turn, int ply) {
    if (order == MoveOrder::evaluation) return engine.evaluate(engine.play(position, turn));
    if (order == MoveOrder::history) return -history[{position.side(), turn.square()}];
    return killers.contains(ply) && killers[ply] == turn.square() ? 0 : 1;
  }
};

TEST(TaughtOrders, VisitTheNodesOfTheirDefinitionsOnBothBackends) {
  for (const auto& [position, depth] : small_trees()) {
    for (const MoveOrder order : {MoveOrder::evaluation, MoveOrder::killer, MoveOrder::history}) {
      DefinedOrder defined{order};
      const int value = defined.search(position, depth, 0, -unbounded, unbounded);
      for (const Backend backend : {Backend::bitboard, Backend::reference}) {
        const SearchResult result = Engine({.backend = backend}).search(position, depth, {.order = order});
        EXPECT_EQ(std::pair(result.value, result.nodes), std::pair(value, defined.nodes))
            << position << ' ' << to_string(order);
      }
    }
  }
}

TEST(TaughtOrders, TheShuffleDependsOnTheSeedAndThePositionAlone) {
  const Position position = played_out(8, 40, 5);
  const auto moves_of = [](const SearchNode& node) {
    std::vector<Move> moves;
    moves.reserve(node.children.size());
    for (const SearchNode& child : node.children) moves.push_back(child.move.value());
    return to_string(moves);
  };
  std::set<std::string> shuffles, first_moves;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const SearchOptions options{.order = MoveOrder(MoveOrder::random, seed)};
    const SearchNode root = search_tree(Engine(), position, 2, options).root;
    const SearchNode& first = root.children.front();
    EXPECT_EQ(moves_of(first),
              moves_of(search_tree(reference_engine(), Engine().play(position, first.move.value()), 1, options).root));
    shuffles.insert(moves_of(root));
    first_moves.insert(to_string(first.move.value()));
  }
  EXPECT_EQ(shuffles.size(), 200U);
  EXPECT_EQ(first_moves.size(), Engine().turns(position).size());
}

TEST(TaughtOrders, AreReadAsTheyAreWritten) {
  for (const char* name : {"list", "worst-first", "evaluation", "killer", "history", "random:18446744073709551615"}) {
    EXPECT_EQ(to_string(parse_move_order(name)), name);
  }
  EXPECT_EQ(parse_move_order(" Random:1 "), MoveOrder(MoveOrder::random, 1));
  for (const char* name : {"", "random", "random:", "random:-1", "killer:1"})
    EXPECT_THROW(parse_move_order(name), Error);
}

/// The nodes of the smallest proof that the value is at least `bound`, or else at most that. A false claim has none.
std::optional<std::uint64_t> smallest_proof(const Position& position, int depth, int bound, bool at_least) {
  const Engine engine;
  const std::vector<Move> turns = depth == 0 ? std::vector<Move>() : engine.turns(position);
  if (turns.empty()) {
    const int value = engine.evaluate(position);
    return (at_least ? value >= bound : value <= bound) ? std::optional<std::uint64_t>(1) : std::nullopt;
  }
  std::optional<std::uint64_t> least;
  std::uint64_t sum = 1;
  for (const Move turn : turns) {
    const auto proof = smallest_proof(engine.play(position, turn), depth - 1, -bound, !at_least);
    if (!proof && !at_least) return std::nullopt;
    if (proof) least = std::min(least.value_or(1 + *proof), 1 + *proof), sum += *proof;
  }
  return at_least ? least : sum;
}

std::uint64_t smallest_tree(const Position& position, int depth) {
  const Engine engine;
  const SearchResult result = engine.search(position, depth, {.all_moves = true});
  std::optional<std::uint64_t> least;
  for (const auto& [best, value] : result.moves) {
    if (value != result.value) continue;
    std::uint64_t nodes = 1 + smallest_tree(engine.play(position, best), depth - 1);
    for (const Move other : engine.turns(position)) {
      if (other != best) nodes += smallest_proof(engine.play(position, other), depth - 1, -value, true).value();
    }
    least = std::min(least.value_or(nodes), nodes);
  }
  return least.value_or(1);
}

TEST(MinimalTree, IsThatOfItsDefinitionAndNoOrderBeatsIt) {
  for (const auto& [position, depth] : small_trees()) {
    const std::uint64_t nodes = Engine().minimal_tree(position, depth);
    EXPECT_EQ(nodes, smallest_tree(position, depth)) << position;
    EXPECT_LE(nodes, Engine().search(position, depth, {.order = MoveOrder::best_first}).nodes) << position;
  }
  EXPECT_EQ(Engine().minimal_tree(Position::start(8), 0), 1U);
}

TEST(RandomPositions, AreDifferentAndHaveAMove) {
  for (const Position& start : {Position::start(4), Position::start(8, Topology::flat), Position::start(17)}) {
    const std::vector<Position> positions = random_positions(start, 100, 3, 7);
    std::set<std::string> distinct;
    for (const Position& position : positions) {
      EXPECT_EQ(position.count(Cell::empty), 3);
      EXPECT_EQ(reference_engine().status(position), Status::play);
      distinct.insert(to_string(position));
    }
    EXPECT_EQ(distinct.size(), 100U);
    EXPECT_EQ(random_positions(start, 2, 3, 7), std::vector(positions.begin(), positions.begin() + 2));
    EXPECT_NE(random_positions(start, 100, 3, 8), positions);
  }
  EXPECT_EQ(random_positions(Position::start(8), 12, 58).size(), 12U);
  EXPECT_THAT([] { random_positions(Position::start(8), 13, 58); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("only 12")));
}

}  // namespace
}  // namespace othorro::testing
