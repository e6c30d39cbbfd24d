// What a function should answer if the program's earlier functions are taken to be right, whatever they say.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <vector>

#include "check/judge/expected.hpp"
#include "check/judge/made_up.hpp"
#include "check/judge/protocol.hpp"
#include "check/questions/variant.hpp"
#include "othorro/number.hpp"

namespace othorro::verify {

/// An earlier function gave nothing to go on: it is missing, broke down, or leads on without end.
struct NothingToGoOn {};

/// The program's own rules, with the members of a Variant. They may throw NothingToGoOn.
class OwnRules {
 public:
  /// `ask` gives null for a question that is skipped.
  explicit OwnRules(std::function<const Reply*(const Question&)> ask) : ask_(std::move(ask)) {}

  /// As the program lists them: perhaps twice, and perhaps off the board.
  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const {
    return ask({position, Check::list}).listed;
  }

  [[nodiscard]] Position play(const Position& position, Square move) const {
    return board({.position = position, .check = Check::play, .square = move}, opponent(position.side()));
  }

  /// All the answers that may fairly follow from the earlier ones; none for a function that is built from no other.
  [[nodiscard]] std::vector<Answer> answers(const Question& question) const {
    const Position& position = question.position;
    switch (question.check) {
      case Check::mobility: return mobilities(position);
      case Check::evaluation:
        return {{std::to_string(number(position, Check::mobility) + number(position, Check::material))}};
      case Check::winner: return winners(position);
      case Check::greedy_with: return {greedy(question)};
      case Check::combat_with: return {combat(question)};
      case Check::minmax_with:
      case Check::alpha_beta_with: return fair_values(*this, question);
      default: return {};
    }
  }

  Mistakes mistakes{};

 private:
  [[nodiscard]] const Reply& ask(const Question& question) const {
    const Reply* const reply = --questions_left_ < 0 ? nullptr : ask_(question);
    if (reply == nullptr || reply->answer.is_breakdown) throw NothingToGoOn();
    return *reply;
  }

  [[nodiscard]] std::int64_t number(const Position& position, Check check) const {
    const std::optional<int> value = number_in<int>(ask({position, check}).answer.text);
    if (!value) throw NothingToGoOn();
    return *value;
  }

  [[nodiscard]] Position board(const Question& question, Side to_move) const {
    std::optional<Position> answer = ask(question).answer.board;
    if (!answer) throw NothingToGoOn();
    answer->set_side(to_move);
    return *answer;
  }

  /// A move that is listed twice may count once or twice.
  [[nodiscard]] std::vector<Answer> mobilities(const Position& position) const {
    const auto distinct = [&](const std::vector<Square>& moves) {
      std::set<Square> squares;
      for (const Square move : moves) squares.insert(position.wrap(move));
      return std::ssize(squares);
    };
    const std::vector<Square> own = legal_moves(position), others = legal_moves(passed(position));
    return {{std::to_string(distinct(own) - distinct(others))}, {std::to_string(std::ssize(own) - std::ssize(others))}};
  }

  /// Either side's material may decide, or the two together.
  [[nodiscard]] std::vector<Answer> winners(Position board) const {
    board.set_side(Side::black);
    const std::int64_t black = number(board, Check::material), white = number(passed(board), Check::material);
    return {{black >= 0 ? "X" : "O"}, {white <= 0 ? "X" : "O"}, {black >= white ? "X" : "O"}};
  }

  [[nodiscard]] Answer greedy(const Question& question) const {
    std::vector<Position> boards;
    for (const Square move : legal_moves(question.position)) boards.push_back(play(question.position, move));
    const auto worth = [&](const Position& after) {
      return unrelated_value(question.evaluation, question.position.side(), after);
    };
    const auto best = std::max_element(boards.begin(), boards.end(),
                                       [&](const Position& a, const Position& b) { return worth(a) < worth(b); });
    return boards.empty() ? list_children({}) : show_board(*best);
  }

  [[nodiscard]] Answer combat(const Question& question) const {
    Position position = board({question.position, Check::start}, Side::black);
    for (int passes = 0; passes < 2;) {
      const Question turn = turn_of(question, position);
      passes = ask(turn).answer == list_children({}) ? passes + 1 : 0;
      position = passes > 0 ? passed(position) : board(turn, opponent(position.side()));
    }
    return show_board(position);
  }

  std::function<const Reply*(const Question&)> ask_;
  mutable int questions_left_ = 12000;
};

}  // namespace othorro::verify
