// Ranks the solver's moves on the classic board, by the learned evaluation and the selective search.
//
// A forecast tells by how much a move falls short of the target, or clears it. Most moves of a proof clear it by far,
// and then the one to play is not the best, but the one that leaves the fewest replies to refute. So a rank is
//
//   100 ln(replies + 1/2)  +  a little for each square that may become a reply  +  the risk that the move fails
#pragma once

#include <cmath>

#include "bitboard/isa/dispatch.hpp"
#include "search/selective/move_picker.hpp"
#include "search/selective/selective_root.hpp"
#include "search/solve/move_ranker.hpp"

namespace othorro {

/// A child's value on the stack is its forecast, for the side that replies.
class ForecastRanker final : public MoveRanker<8> {
 public:
  explicit ForecastRanker(const Tools& tools)
      : classic_(classic_kernels(tools.isa)),
        searching_empties_(tools.tactics.searching_empties),
        search_({tools.isa, LearnedEvaluation::built_in(), ProbCut::fitted(), tools.endgame, tools.tactics.endgame,
                 tools.table, tools.pacer, tools.nodes}) {}

  /// Every two discs of error in the guess cost another proof, so a longer proof gets a more confident selective solve.
  Guess guess(const Board<8>& board) override {
    constexpr int solving_empties = 19;
    const SelectiveSearch::Node node = search_.node_of(board);
    const int empties = node.empties();
    if (empties < searching_empties_ || node.is_over()) return {nearest_score(node.forecast)};

    const bool solves = empties >= solving_empties;
    const int last = solves ? empties + std::min((empties - solving_empties) / 3, 2) : empties - 10;
    SelectiveRoot root(search_, node);
    for (int depth = 1; depth <= last; depth = next_depth(empties, depth, last)) {
      root.search(depth);
      const int value = root.moves().front().value;
      if (std::abs(value) == max_forecast) return {nearest_score(value)};  // A wipe-out ends the game far sooner.
    }
    const SelectiveRoot::RootMove& best = root.moves().front();
    return {nearest_score(best.value), solves ? std::optional(best.square) : std::nullopt};
  }

  void rank(const Choice<8>& choice) override {
    const int level = level_of(choice);
    if (choice.question.is_hopeless) {
      for (const Candidate& child : choice.candidates) choice.stack.value[child.at] = level + 2 * sure_margin;
      return;
    }
    classic_.expand({choice.board.mover.words[0], choice.board.other.words[0], choice.moves.words[0], 0}, children_);
    MovePicker picker;
    for_each_move(choice.moves.words[0], [&](MovePicker::Pick pick) {
      const int size = logarithms_[children_.mobility[pick.at]] + 6 * static_cast<int>(children_.openings[pick.at]);
      choice.candidates[pick.at].rank = size;
      picker.add(size + 10 * square_costs[pick.square], pick);
    });

    // A small proof is not worth a forecast of every move, so stop at the first that surely reaches the target.
    constexpr int lazy_empties = 12;
    constexpr int last_resort = 1000;
    for (bool has_sure_move = false; !picker.empty();) {
      const int at = picker.take().at;
      Candidate& child = choice.candidates[at];
      choice.stack.value[child.at] = has_sure_move ? level + 1 : search_.node_of(children_.node(at)).forecast;
      child.rank += has_sure_move ? last_resort : risk(shortfall(choice, child));
      has_sure_move |= choice.question.empties <= lazy_empties && shortfall(choice, child) <= -sure_margin;
    }
  }

  /// A ply more for every two empty squares keeps these searches a small part of the work.
  void look_ahead(const Choice<8>& choice) override {
    constexpr int rank_margin = 120;                    // A move that ranks further behind the best is not searched.
    constexpr int rival_margin = 6 * learned_per_disc;  // One whose value is further behind needs only a bound.
    const bool need_only_survive = choice.question.target <= -best_ordinary_score;
    if (need_only_survive || finds_wipe_out(choice)) return;
    const int further = choice.question.empties - searching_empties_;
    const Candidate& first = choice.candidates.front();
    const bool first_will_do = shortfall(choice, first) < -(16 + 2 * further) * learned_per_disc;
    const bool all_will_fail =
        std::all_of(choice.candidates.begin(), choice.candidates.end(),
                    [&](const Candidate& child) { return shortfall(choice, child) > sure_margin; });
    if (first.rank == Candidate::hinted || first_will_do || all_will_fail) return;

    int beta = beyond_forecasts;
    std::int64_t best_rank = rank_offset;
    for (Candidate& child : choice.candidates) {
      if (child.rank > best_rank + rank_margin) {
        child.rank += 2 * rank_margin;
        continue;
      }
      std::int64_t& forecast = choice.stack.value[child.at];
      const SelectiveSearch::Node node = search_.node_of(choice.stack.board(child.at), static_cast<int>(forecast));
      int value = search_.value(node, 1 + (further + 1) / 2, -beyond_forecasts, beta);
      if (value >= beta) value = std::max(value + score_step, node.forecast);
      beta = std::min(beta, value + rival_margin);

      child.rank -= risk(shortfall(choice, child));
      forecast += (value - forecast) * 3 / 4;  // The search and the forecast err differently, so a mix beats either.
      child.rank += risk(shortfall(choice, child));
      best_rank = std::min(best_rank, child.rank);
    }
  }

  void set_outlooks(const Choice<8>& choice) const override {
    for (Candidate& child : choice.candidates) {
      const int short_by = shortfall(choice, child);
      child.reply_expected = short_by > 0;
      child.reply_is_hopeless = short_by < -sure_margin && choice.question.empties <= max_wave_empties<8>;
      child.chance = 100 >> std::clamp(short_by / (3 * learned_per_disc), 0, 7);  // Three discs halve it.
    }
  }

 private:
  /// About twice the error of a forecast.
  static constexpr int sure_margin = 11 * learned_per_disc;

  /// The most that a side can score while the other has a disc.
  static constexpr int best_ordinary_score = 62;

  static int nearest_score(int value) { return ((value + score_step / 2) & -score_step) / learned_per_disc; }

  /// Puts first a move that forces a wipe-out. It looks only if the target needs a wipe-out, or the proof will be long.
  bool finds_wipe_out(const Choice<8>& choice) {
    constexpr int long_empties = 28;
    if (choice.question.target <= best_ordinary_score && choice.question.empties < long_empties) return false;
    for (int plies = 2; plies <= WipeOutSearch::max_plies; plies += 2) {
      for (Candidate& child : choice.candidates) {
        if (!search_.wipe_outs().loses(classic_.describe(choice.stack.board(child.at)), plies)) continue;
        child.rank = Candidate::hinted;
        return true;
      }
    }
    return false;
  }

  /// The least forecast, for the side that replies, at which a move misses the target.
  static int level_of(const Choice<8>& choice) { return learned_per_disc * (1 - choice.question.target); }
  static int shortfall(const Choice<8>& choice, const Candidate& child) {
    return static_cast<int>(choice.stack.value[child.at]) - level_of(choice);
  }

  /// The rank's penalty for the risk that a move fails. It is three times as steep once the margin is under four discs.
  static int risk(int shortfall) { return (11 * shortfall + 24 * std::max(0, shortfall + 4 * learned_per_disc)) / 16; }

  /// 100 ln(replies + 1/2) for each number of replies, in which the four corners count twice.
  using Logarithms = std::array<int, 64 + 4>;
  static const Logarithms& logarithms() {
    static const Logarithms table = [] {
      Logarithms made{};
      for (std::size_t replies = 0; replies < made.size(); ++replies) {
        made[replies] = static_cast<int>(100 * std::log(static_cast<double>(replies) + 0.5));
      }
      return made;
    }();
    return table;
  }

  const ClassicKernels& classic_;
  const Logarithms& logarithms_ = logarithms();
  ClassicChildren children_{};
  int searching_empties_;
  SelectiveSearch search_;
};

}  // namespace othorro
