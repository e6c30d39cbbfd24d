// Ranks the solver's moves on the classic board, by the learned evaluation and the selective search.
//
// A forecast tells by how much a move falls short of the target, or clears it. Most moves of a proof clear it by far,
// and then the one to play is not the best, but the one that leaves the fewest replies to refute. So a rank is
//
//   100 ln(replies + 1/2)  +  a little for each square that may become a reply  +  the risk that the move fails
#pragma once

#include "search/selective/move_picker.hpp"
#include "search/selective/selective_root.hpp"
#include "search/selective/wipe_out_search.hpp"
#include "search/solve/move_ranker.hpp"

namespace othorro {

/// A child's value on the stack is its forecast, for the side that replies.
class NetworkRanker final : public MoveRanker<8> {
 public:
  explicit NetworkRanker(const Tools& tools)
      : kernels_(tools.kernels),
        searching_empties_(tools.tactics.searching_empties),
        search_({kernels_, ProbCut::of(*kernels_.model()), tools.endgame, tools.tactics.endgame, tools.table,
                 tools.pacer, tools.nodes}),
        wipe_outs_(kernels_, tools.nodes) {}

  /// Every two discs of error in the guess cost another proof, so a longer proof gets a more confident selective solve.
  Guess guess(const Board<8>& board) override {
    constexpr int solving_empties = 19;
    const auto node = search_.node_of(board);
    const int empties = search_.empties_of(node);
    if (empties < searching_empties_ || search_.is_over(node)) return {nearest_score(node.forecast)};

    const bool solves = empties >= solving_empties;
    const int last = solves ? empties + std::min((empties - solving_empties) / 3, 2) : empties - 10;
    SelectiveRoot<8> root(search_, board);
    for (int depth = 1; depth <= last; depth = root.next_depth(depth, last)) {
      root.search(depth);
      const int value = root.moves().front().value;
      const bool is_wipe_out = std::abs(value) == search_.model().max_forecast;
      if (is_wipe_out) return {nearest_score(value)};
    }
    const auto& best = root.moves().front();
    return {nearest_score(best.value), solves ? std::optional(best.square) : std::nullopt};
  }

  void rank(const Choice<8>& choice) override {
    const int level = level_of(choice);
    if (choice.question.is_hopeless) {
      for (const Candidate& child : choice.candidates) choice.stack.value[child.at] = level + 2 * sure_margin;
      return;
    }
    const Nodes<8> children = choice.stack.from(choice.candidates.front().at);
    kernels_.describe(children, static_cast<int>(choice.candidates.size()), Detail::mobility);
    std::array<std::int64_t, 64> keys;
    MovePicker picker(keys.data());
    for_each_move(choice.moves, [&](ListedMove pick) {
      const Mobility mobility(children.value[pick.at]);
      const int size = proof_size_rank(mobility.moves) + 6 * mobility.potential;
      choice.candidates[pick.at].rank = size;
      picker.add(size + 10 * square_costs[pick.square], pick);
    });

    // A small proof is not worth a forecast of every move, so stop at the first that surely reaches the target.
    constexpr int lazy_empties = 12;
    constexpr int last_resort = 1000;
    for (bool has_sure_move = false; !picker.empty();) {
      const int at = picker.take().at;
      Candidate& child = choice.candidates[at];
      choice.stack.value[child.at] = has_sure_move ? level + 1 : search_.forecast(children.board(at));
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

    int beta = search_.infinity();
    std::int64_t best_rank = rank_offset;
    for (Candidate& child : choice.candidates) {
      if (child.rank > best_rank + rank_margin) {
        child.rank += 2 * rank_margin;
        continue;
      }
      std::int64_t& forecast = choice.stack.value[child.at];
      const Board<8> after = choice.stack.board(child.at);
      const SelectiveSearch<8>::Node node{after, kernels_.legal_moves(after), static_cast<int>(forecast)};
      int value = search_.value(node, 1 + (further + 1) / 2, -search_.infinity(), beta);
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

  static constexpr int score_step = 2 * learned_per_disc;
  static int nearest_score(int value) { return ((value + score_step / 2) & -score_step) / learned_per_disc; }

  /// Puts first a move that forces a wipe-out. It looks only if the target needs a wipe-out, or the proof will be long.
  bool finds_wipe_out(const Choice<8>& choice) {
    constexpr int long_empties = 28;
    if (choice.question.target <= best_ordinary_score && choice.question.empties < long_empties) return false;
    for (int plies = 2; plies <= WipeOutSearch::max_plies; plies += 2) {
      for (Candidate& child : choice.candidates) {
        const Board<8> after = choice.stack.board(child.at);
        if (!wipe_outs_.loses(after, kernels_.legal_moves(after), plies)) continue;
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

  const Kernels<8>& kernels_;
  int searching_empties_;
  SelectiveSearch<8> search_;
  WipeOutSearch wipe_outs_;
};

}  // namespace othorro
