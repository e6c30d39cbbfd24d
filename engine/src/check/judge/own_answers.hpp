// What a function should answer if the program's earlier functions are taken to be right, whatever they say.
#pragma once

#include <functional>
#include <vector>

#include "check/judge/protocol.hpp"
#include "check/questions/variant.hpp"

namespace othorro::verify {

/// An earlier function gave nothing to go on: it is missing, broke down, or leads on without end.
struct NothingToGoOn {};

/// The program's own rules, with the members of a Variant. They may throw NothingToGoOn.
class OwnRules {
 public:
  /// `ask` gives null for a question that is skipped.
  explicit OwnRules(std::function<const Reply*(const Question&)> ask) : ask_(std::move(ask)) {}

  /// As the program lists them: perhaps twice, and perhaps off the board.
  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const;
  [[nodiscard]] Position play(const Position& position, Square move) const;

  /// All the answers that may fairly follow from the earlier ones; none for a function that is built from no other.
  [[nodiscard]] std::vector<Answer> answers(const Question& question) const;

  Mistakes mistakes{};

 private:
  [[nodiscard]] const Reply& ask(const Question& question) const;
  [[nodiscard]] std::int64_t number(const Position& position, Check check) const;
  [[nodiscard]] Position board(const Question& question, Side to_move) const;
  [[nodiscard]] std::vector<Answer> mobilities(const Position& position) const;
  [[nodiscard]] std::vector<Answer> winners(Position board) const;
  [[nodiscard]] Answer greedy(const Question& question) const;
  [[nodiscard]] Answer combat(const Question& question) const;

  std::function<const Reply*(const Question&)> ask_;
  mutable int questions_left_ = 12000;
};

}  // namespace othorro::verify
