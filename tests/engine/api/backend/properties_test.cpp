// Seeded properties: the bitboards equal the reference, and a symmetry of the torus changes nothing.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/engines.hpp"

namespace othorro::testing {
namespace {

int between(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

/// Half are one word; the others take in the largest and smallest size of every layout.
int any_size() {
  return between(0, 1) == 0 ? between(2, 8) : *rc::gen::element(9, 10, 11, 12, 13, 15, 16, 17, 31, 32, 33, 63, 64);
}

Position any_position(int size, int most_empties, bool walls) {
  const bool flat = walls && size < max_size && between(0, 3) == 0;
  return made_up(size, between(0, most_empties), walls ? between(0, 1) * between(0, size) : 0, between(0, 1 << 30),
                 flat ? Topology::flat : Topology::torus);
}

Position any_image(const Position& position) {
  const int down = between(0, max_size), right = between(0, max_size);
  const int row_sign = *rc::gen::element(1, -1), column_sign = *rc::gen::element(1, -1);
  const bool transpose = between(0, 1) == 0;
  Position image = position;
  for (int row = 0; row < position.size(); ++row) {
    for (int column = 0; column < position.size(); ++column) {
      const Square to{row_sign * row + down, column_sign * column + right};
      image.set(transpose ? Square{to.column, to.row} : to, position.at({row, column}));
    }
  }
  return image;
}

RC_GTEST_PROP(BitboardsEqualTheReference, Rules, ()) {
  const int size = any_size();
  const Position position = any_position(size, between(0, 1) == 0 ? size : 2 * size * size, true);
  const Engine reference = reference_engine();
  const std::vector<Square> moves = reference.legal_moves(position);
  for (const Isa isa : supported_isas()) {
    const Engine engine({.isa = isa});
    RC_ASSERT(engine.legal_moves(position) == moves);
    RC_ASSERT(engine.evaluate(position) == reference.evaluate(position));
    for (std::size_t at = 0; at < moves.size(); at += 1 + moves.size() / 12) {
      RC_ASSERT(engine.play(position, moves[at]) == reference.play(position, moves[at]));
    }
  }
}

RC_GTEST_PROP(BitboardsEqualTheReference, PerftAndSearch, ()) {
  const int size = any_size();
  const Position position = any_position(size, size > 17 ? 6 : 9, true);
  const int depth = between(0, size > 17 ? 4 : 5);
  const Engine reference = reference_engine();
  const std::uint64_t leaves = reference.perft(position, depth);
  for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta}) {
    const SearchOptions options{.algorithm = algorithm, .all_moves = between(0, 1) == 0};
    const SearchResult expected = reference.search(position, depth, options);
    for (const Isa isa : supported_isas()) {
      const Engine engine({.isa = isa});
      RC_ASSERT(engine.perft(position, depth) == leaves);
      const SearchResult same = engine.search(position, depth, options);
      RC_ASSERT(same.nodes == expected.nodes);
      for (const SearchResult& result : {same, engine.search(position, depth, {.all_moves = options.all_moves})}) {
        RC_ASSERT(result.value == expected.value);
        RC_ASSERT(result.best_move == expected.best_move);
        RC_ASSERT(result.moves == expected.moves);
        RC_ASSERT(seen_from_start(engine.evaluate(after_line(position, result.pv)), result.pv) == result.value);
      }
    }
  }
}

RC_GTEST_PROP(BitboardsEqualTheReference, ACallersEvaluation, ()) {
  const Position position = any_position(between(2, 10), 8, true);
  const int depth = between(0, 6);
  const int scale = *rc::gen::element(1, max_evaluation / 5);
  // It is neither antisymmetric nor symmetric, and it has many ties.
  const Evaluation arbitrary = [&](Side player, const Position& board, Side to_move) {
    const std::size_t hash = std::hash<std::string>{}(to_string(board) + to_string(player) + to_string(to_move));
    return scale * (static_cast<int>(hash % 11) - 5);
  };
  const SearchResult expected =
      reference_engine().search(position, depth, {.algorithm = Algorithm::alpha_beta, .evaluation = arbitrary});
  for (const Isa isa : supported_isas()) {
    for (const Algorithm algorithm : {Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered}) {
      const SearchResult result =
          Engine({.isa = isa}).search(position, depth, {.algorithm = algorithm, .evaluation = arbitrary});
      RC_ASSERT(result.value == expected.value);
      RC_ASSERT(result.best_move == expected.best_move);
      RC_ASSERT(algorithm != Algorithm::alpha_beta || result.nodes == expected.nodes);
    }
  }
}

RC_GTEST_PROP(BitboardsEqualTheReference, Solve, ()) {
  const int size = between(0, 4) == 0 ? any_size() : between(2, 8);
  const Position position = any_position(size, size > 8 ? 5 : 9, true);
  const Solution expected = reference_engine().solve(position, {.all_moves = true});
  for (const Isa isa : supported_isas()) {
    Engine engine({.isa = isa, .hash_mib = between(0, 1)});
    const Outcome outcome = engine.outcome(position);
    RC_ASSERT(outcome.winner == expected.winner);
    for (const auto& [move, score] : expected.moves) {
      RC_ASSERT(move != outcome.move || winner(position, score) == expected.winner);
    }
    const Solution solution = engine.solve(position, {.all_moves = true, .guess = between(-70, 70)});
    RC_ASSERT(solution.score == expected.score);
    RC_ASSERT(solution.best_move == expected.best_move);
    RC_ASSERT(solution.moves == expected.moves);
    RC_ASSERT(seen_from_start(final_score(after_line(position, solution.pv)), solution.pv) == expected.score);
  }
}

RC_GTEST_PROP(Symmetry, ChangesNoCountOrValue, ()) {
  const int size = any_size();
  Position position = any_position(size, 12, false);
  if (between(0, 2) == 0) position.set({between(0, size), between(0, size)}, Cell::wall);
  const Position image = any_image(position);
  const Engine engine;
  RC_ASSERT(engine.perft(image, 4) == engine.perft(position, 4));
  RC_ASSERT(engine.search(image, 4).value == engine.search(position, 4).value);
}

RC_GTEST_PROP(Symmetry, ImagesShareTheirCanonicalPosition, ()) {
  const int size = between(0, 4) == 0 ? any_size() : between(2, 10);
  const Position position = any_position(size, size * size * between(0, 3), false);
  const Engine engine;
  const Position canonical = engine.canonical(position);
  RC_ASSERT(engine.canonical(any_image(position)) == canonical);
  RC_ASSERT(engine.canonical(canonical) == canonical);
  RC_ASSERT(material(canonical) == material(position));
  RC_ASSERT(engine.perft(canonical, 2) == engine.perft(position, 2));
}

}  // namespace
}  // namespace othorro::testing
