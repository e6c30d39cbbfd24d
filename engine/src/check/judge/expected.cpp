#include "check/judge/expected.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "check/judge/made_up.hpp"
#include "check/judge/plain_search.hpp"
#include "check/questions/kinds.hpp"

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
  [[nodiscard]] std::uint64_t perft(const Position& position, int depth) const {
    return engine.perft(position, depth, {.stop = stop});
  }
};

/// `value` is for the side to move in `position`, and the result for `player`; or the other way round.
int seen_by(Side player, const Position& position, int value) { return player == position.side() ? value : -value; }

/// The question's `eval`, as the program calls it.
template <class Rules>
int worth_to(Side player, Position position, const Rules& rules, const Question& question) {
  if (!gives_evaluation(question.check) || rules.mistakes[ignores_evaluation]) {
    return seen_by(player, position, rules.mobility(position) + material(position));
  }
  if (rules.mistakes[evaluates_for_wrong_turn]) position.set_side(player);
  return (is_search(question.check) ? zero_sum_value : unrelated_value)(question.evaluation, player, position);
}

/// The greedy move, or a pass if there is none. Nothing for a tie that `listing` does not break.
template <class Rules>
std::optional<Move> greedy_move(const Rules& rules, const Question& question, const MoveLister& listing) {
  const Position& position = question.position;
  std::vector<Square> best;
  int best_value = 0;
  for (const Square move : rules.legal_moves(position)) {
    const int value = worth_to(position.side(), rules.play(position, move), rules, question);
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
std::vector<Position> play_greedily(const Rules& rules, Question combat, const MoveLister& listing) {
  if (rules.mistakes[swaps_evaluations]) std::swap(combat.evaluation, combat.whites_evaluation);
  std::vector<Position> game{Position::start(combat.position.size(), combat.position.topology())};
  for (int passes = 0; passes < (rules.mistakes[one_pass_ends_combat] ? 1 : 2);) {
    const std::optional<Move> move = greedy_move(rules, turn_of(combat, game.back()), listing);
    if (!move) return {};
    passes = move->is_pass() ? passes + 1 : 0;
    game.push_back(move->is_pass() ? passed(game.back()) : rules.play(game.back(), move->square()));
  }
  return game;
}

/// The searches' evaluations are zero-sum, so what a position is worth to one side is minus what it is to the other.
template <class Rules>
int value_of_search(const Rules& rules, const Question& question) {
  Position root = question.position;
  const Side player = names_player(question.check) && !rules.mistakes[ignores_player] ? question.player : root.side();
  if (rules.mistakes[starts_from_player]) root.set_side(player);
  const LeafValue leaf_value = [&](const Position& leaf) {
    return seen_by(player, leaf, worth_to(player, leaf, rules, question));
  };
  if constexpr (std::is_same_v<Rules, ReferenceRules>) {
    const auto for_root = [&](Side mover, const Position& leaf, Side) {
      return seen_by(mover, leaf, leaf_value(leaf));
    };
    return seen_by(player, root,
                   rules.engine.search(root, question.depth, {.evaluation = for_root, .stop = rules.stop}).value);
  } else {
    return seen_by(player, root, PlainSearch(rules, leaf_value).value(root, question.depth));
  }
}

std::optional<Answer> winner_of(const Position& board, const Mistakes& mistakes) {
  const int lead = board.count(Cell::black) - board.count(Cell::white);
  if (lead == 0 && board.topology() == Topology::flat) return std::nullopt;
  return Answer{to_string(lead > 0 || (lead == 0 && !mistakes[tie_to_white]) ? Side::black : Side::white)};
}

template <class Rules>
std::optional<Answer> answer_by(const Rules& rules, const Question& question, const MoveLister& listing) {
  const Position& position = question.position;
  const Square square = position.wrap(question.square);
  const auto number = [](auto value) { return Answer{std::to_string(value)}; };
  switch (question.check) {
    case Check::start: return show_board(Position::start(position.size(), position.topology()));
    case Check::opponent: return Answer{to_string(opponent(position.side()))};
    case Check::cell: return Answer{board_string(position).substr(square.row * position.size() + square.column, 1)};
    case Check::place: {
      Position after = position;
      after.set(square, question.cell);
      return show_board(after);
    }
    case Check::copy:
      return show_board(rules.mistakes[shared_rows] ? Position(position.size(), position.topology()) : position);
    case Check::moves:
      return list_moves(question, rules.legal_moves(position), [&](Square move) { return rules.play(position, move); });
    case Check::list: return name_squares(position, rules.legal_moves(position));
    case Check::play:
      if (position.at(square) != Cell::empty || Variant().captures(position, square) == 0) return std::nullopt;
      return show_board(rules.play(position, square));
    case Check::mobility: return number(rules.mobility(position));
    case Check::material: return number(material(position));
    case Check::perft: return number(rules.perft(position, question.depth));
    case Check::greedy:
    case Check::greedy_with: {
      const std::optional<Move> move = greedy_move(rules, question, listing);
      if (!move) return std::nullopt;
      return move->is_pass() ? list_children({}) : show_board(rules.play(position, move->square()));
    }
    case Check::combat:
    case Check::combat_with: {
      const std::vector<Position> game = play_greedily(rules, question, listing);
      return game.empty() ? std::nullopt : std::optional(show_board(game.back()));
    }
    case Check::winner: return winner_of(position, rules.mistakes);
    default: return number(value_of_search(rules, question));  // The evaluation is a search of depth 0.
  }
}

}  // namespace

std::optional<Answer> right_answer(const Question& question, const MoveLister& listing, const StopCheck& stop) {
  return answer_by(ReferenceRules{stop}, question, listing);
}

std::optional<Answer> right_answer_beside(const Answer& given, const Question& question, const MoveLister& listing,
                                          const StopCheck& stop) {
  std::optional<Answer> usual = right_answer(question, listing, stop);
  if (usual == given || !is_search(question.check) || !gives_evaluation(question.check)) return usual;
  const std::vector<Answer> fair = fair_values(ReferenceRules{stop}, question);
  return std::count(fair.begin(), fair.end(), given) > 0 ? given : usual;
}

std::optional<Answer> variant_answer(const Variant& variant, const Question& question, const MoveLister& listing) {
  return answer_by(variant, question, listing);
}

std::vector<Position> greedy_game(const Question& combat, const MoveLister& listing) {
  return play_greedily(ReferenceRules{}, combat, listing);
}

Question turn_of(const Question& combat, const Position& position) {
  return {.position = position,
          .check = combat.check == Check::combat ? Check::greedy : Check::greedy_with,
          .evaluation = position.side() == Side::black ? combat.evaluation : combat.whites_evaluation};
}

}  // namespace othorro::verify
