#include "play/best_player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/deadline.hpp"

namespace othorro {
namespace {

/// What the search gets when the solver follows. It loses about a ply by that.
constexpr double search_share = 0.25;

/// Whether the solver stands a chance of finding the winner in `time`. A wrong estimate costs strength only.
bool in_reach(const Position& position, Seconds time) {
  constexpr double growth_per_empty = 2.6;
  const double empties_in_a_second = position.size() <= 8 ? 20 : 15;
  return position.count(Cell::empty) <= empties_in_a_second + std::log(time.count()) / std::log(growth_per_empty);
}

/// No evaluation comes near win_bonus, so such a value means that every defence ends in a lost game.
bool is_win(const SearchResult& result) { return result.value > win_bonus / 2; }

}  // namespace

bool BestPlayer::Proof::covers(const Game& later) const {
  const std::size_t ply = game.moves().size();
  return later.continues(game) && (later.moves().size() == ply || later.moves()[ply] == Move(move));
}

Square BestPlayer::pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions& options) {
  if (moves.size() == 1) return moves.front();
  const Position& position = game.position();
  const Deadline deadline(std::min(time_, options.time.value_or(time_)));
  const auto stopped = [&] { return options.stop && options.stop(); };

  // A proved win comes before the clock. Proving it again is a small part of a proof that ended in time, so this
  // overruns only if the time a move was cut or the machine has slowed.
  std::optional<Proof>& kept = proofs_[static_cast<std::size_t>(position.side())];
  std::optional<Proof> proof;
  if (kept && kept->covers(game)) proof = renew(*kept, game, options.stop);

  const bool solving = (proof && !proof->depth) || in_reach(position, deadline.allowed());
  const Seconds left = std::max(deadline.allowed() - deadline.spent(), Seconds(1e-6));
  const SearchResult search =
      engine_.search_for(position, solving ? left * search_share : left, {.play_to_win = true, .stop = options.stop});
  Square guess = search.best_move->square();
  if (is_win(search)) proof = Proof{game, guess, search.depth};

  try {
    if (solving && !deadline.passed()) improve(proof, guess, game, [&] { return deadline.passed() || stopped(); });
  } catch (const Interrupted&) {
    if (stopped()) throw;
  }
  if (!proof) return guess;
  kept = std::move(proof);
  return kept->move;
}

/// The same result for `game`, which the proof covers, by the same means.
std::optional<BestPlayer::Proof> BestPlayer::renew(const Proof& proof, const Game& game, const StopCheck& stop) {
  if (!proof.depth) return prove(game, stop);
  const int depth = *proof.depth - static_cast<int>(game.moves().size() - proof.game.moves().size());
  const SearchResult search = engine_.search(game.position(), depth, {.play_to_win = true, .stop = stop});
  return Proof{game, search.best_move->square(), depth};
}

/// Nothing if the game is lost.
std::optional<BestPlayer::Proof> BestPlayer::prove(const Game& game, const StopCheck& stop) {
  const std::optional<Move> move = engine_.outcome(game.position(), {.stop = stop}).move;
  if (!move) return std::nullopt;
  return Proof{game, move->square(), std::nullopt};
}

/// Each step costs more than the last, and leaves a better move in `proof` or, in a lost game, in `guess`.
void BestPlayer::improve(std::optional<Proof>& proof, Square& guess, const Game& game, const StopCheck& stop) {
  const Position& position = game.position();
  if (!proof) proof = prove(game, stop);

  // The solver's winning move may win by a single disc. The search's is likely to win by more, if it wins.
  if (proof && proof->move != guess) {
    const Winner mover = winner(position, 1);
    if (engine_.outcome(engine_.play(position, guess), {.stop = stop}).winner == mover) {
      proof = Proof{game, guess, std::nullopt};
    }
  }

  guess = engine_.solve(position, {.stop = stop}).best_move->square();
  if (proof) proof = Proof{game, guess, std::nullopt};
}

}  // namespace othorro
