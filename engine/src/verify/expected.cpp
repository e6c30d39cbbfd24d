#include "verify/expected.hpp"

#include <algorithm>
#include <utility>

#include "othorro/notation.hpp"
#include "verify/kinds.hpp"

namespace othorro::verify {
namespace {

/// The reference, with the members of a Variant, so that each kind of question is worked out in one place.
struct ReferenceRules {
  StopCheck stop{};
  Engine engine{reference_options};
  Mistakes mistakes{};

  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const { return engine.legal_moves(position); }
  [[nodiscard]] Position play(const Position& position, Square move) const { return engine.play(position, move); }
  [[nodiscard]] int mobility(const Position& position) const { return engine.mobility(position); }
  [[nodiscard]] int value(const Position& position, int depth) const {
    return engine.search(position, depth, {.stop = stop}).value;
  }
  [[nodiscard]] std::uint64_t perft(const Position& position, int depth) const {
    return engine.perft(position, depth, {.stop = stop});
  }
};

/// The greedy move, or a pass if there is none. Nothing for a tie that `listing` does not break.
template <class Rules>
std::optional<Move> greedy_move(const Rules& rules, const Position& position, const MoveLister& listing) {
  std::vector<Square> best;
  int best_value = 0;
  for (const Square move : rules.legal_moves(position)) {
    const int value = -rules.value(rules.play(position, move), 0);
    if (best.empty() || value > best_value) {
      best.clear();
      best_value = value;
    }
    if (value == best_value) best.push_back(move);
  }
  if (best.size() <= 1) return best.empty() ? Move::pass() : best.front();

  std::optional<std::vector<Square>> listed = listing(position);
  if (!listed) return std::nullopt;
  if (rules.mistakes[last_of_equals]) std::reverse(listed->begin(), listed->end());
  const auto first = std::find_first_of(listed->begin(), listed->end(), best.begin(), best.end());
  return first == listed->end() ? best.front() : *first;
}

template <class Rules>
std::vector<Position> play_greedily(const Rules& rules, int size, const MoveLister& listing) {
  std::vector<Position> game{Position::start(size)};
  for (int passes = 0; passes < 2;) {
    const std::optional<Move> move = greedy_move(rules, game.back(), listing);
    if (!move) return {};
    passes = move->is_pass() ? passes + 1 : 0;
    game.push_back(move->is_pass() ? passed(game.back()) : rules.play(game.back(), move->square()));
  }
  return game;
}

/// The evaluation is antisymmetric, so what a position is worth to one side is minus what it is worth to the other.
template <class Rules>
int value_for_player(const Rules& rules, const Question& question) {
  Position root = question.position;
  if (rules.mistakes[starts_from_player]) root.set_side(question.player);
  const int value = rules.value(root, question.depth);
  return root.side() == question.player || rules.mistakes[ignores_player] ? value : -value;
}

Side winner_of(Position board, const Mistakes& mistakes) {
  board.set_side(Side::black);
  const int lead = material(board);
  return lead > 0 || (lead == 0 && !mistakes[tie_to_white]) ? Side::black : Side::white;
}

template <class Rules>
std::optional<Answer> answer_by(const Rules& rules, const Question& question, const MoveLister& listing) {
  const Position& position = question.position;
  const auto number = [](auto value) { return Answer{std::to_string(value)}; };
  switch (question.check) {
    case Check::start: return show_board(Position::start(position.size()));
    case Check::opponent: return Answer{to_string(opponent(position.side()))};
    case Check::cell: {
      const Square square = position.wrap(question.square);
      return Answer{board_string(position).substr(square.row * position.size() + square.column, 1)};
    }
    case Check::copy: return show_board(rules.mistakes[shared_rows] ? Position(position.size()) : position);
    case Check::moves:
      return list_moves(question, rules.legal_moves(position), [&](Square move) { return rules.play(position, move); });
    case Check::mobility: return number(rules.mobility(position));
    case Check::material: return number(material(position));
    case Check::perft: return number(rules.perft(position, question.depth));
    case Check::greedy: {
      const std::optional<Move> move = greedy_move(rules, position, listing);
      if (!move) return std::nullopt;
      return move->is_pass() ? list_children({}) : show_board(rules.play(position, move->square()));
    }
    case Check::combat: {
      const std::vector<Position> game = play_greedily(rules, position.size(), listing);
      return game.empty() ? std::nullopt : std::optional(show_board(game.back()));
    }
    case Check::winner: return Answer{to_string(winner_of(position, rules.mistakes))};
    default:  // The evaluation is a search of depth 0.
      return number(names_player(question.check) ? value_for_player(rules, question)
                                                 : rules.value(position, question.depth));
  }
}

}  // namespace

std::optional<Answer> right_answer(const Question& question, const MoveLister& listing, const StopCheck& stop) {
  return answer_by(ReferenceRules{stop}, question, listing);
}

std::optional<Answer> variant_answer(const Variant& variant, const Question& question, const MoveLister& listing) {
  return answer_by(variant, question, listing);
}

std::vector<Position> greedy_game(int size, const MoveLister& listing) {
  return play_greedily(ReferenceRules{}, size, listing);
}

}  // namespace othorro::verify
