// What the solver asks of a position, and the answers that it keeps in the transposition table.
#pragma once

#include "search/table/transposition_table.hpp"

namespace othorro {

/// Can the side to move score `target` or more?
struct TargetQuestion {
  int empties;
  int target;
  /// A guess at the answer. A wrong one costs time only.
  bool expected;
  /// Whether the target is so surely out of reach that ordering the moves is not worth while.
  bool is_hopeless = false;

  /// These two give the question for the other side, after a move or a pass.
  [[nodiscard]] TargetQuestion after_move(bool reply_expected, bool reply_is_hopeless) const {
    return {empties - 1, 1 - target, reply_expected, reply_is_hopeless};
  }
  [[nodiscard]] TargetQuestion after_pass() const { return {empties, 1 - target, !expected}; }
};

/// A bound at or above the target is a lower bound on the score, and one below it an upper bound.
struct ScoreBound {
  int bound;
  /// The move that reaches the target, where one was played.
  int square = Record::no_move;
};

template <int Stride>
class ScoreTable {
 public:
  /// With fewer empty squares, a position is quicker to settle than to look up.
  static constexpr int least_empties = 5;

  struct Known {
    /// The table's bound, if it answers the question.
    std::optional<int> bound{};
    int move = Record::no_move;
  };

  /// No score is beyond ±`most`.
  ScoreTable(TranspositionTable<Stride>& table, int most) : table_(table), most_(most) {}

  void prefetch(Word hash) const { table_.prefetch(hash); }

  [[nodiscard]] Known find(const Board<Stride>& board, Word hash, int target) const {
    const std::optional<Record> record = table_.find(board, hash);
    if (!record) return {};
    if (record->lower >= target) return {record->lower, record->move};
    if (record->upper < target) return {record->upper, record->move};
    return {std::nullopt, record->move};
  }

  void store(const Board<Stride>& board, Word hash, const TargetQuestion& question, ScoreBound found) const {
    const bool reached = found.bound >= question.target;
    table_.store(board, hash,
                 {reached ? found.bound : -most_, reached ? most_ : found.bound,
                  static_cast<std::uint16_t>(question.empties), static_cast<std::uint16_t>(found.square)});
  }

 private:
  TranspositionTable<Stride>& table_;
  int most_;
};

}  // namespace othorro
