#include "play/players/best_player.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "base/core/deadline.hpp"

namespace othorro {
namespace {

/// The search's share of the time when the solver runs after it. That costs the search about one ply.
constexpr double search_share = 0.25;

/// Whether the solver stands a chance of improving on the search's move in `time`. A wrong estimate costs strength
/// only.
bool in_reach(const Position& position, Seconds time) {
  constexpr double growth_per_empty = 2.6;
  const bool is_small_torus = position.topology() == Topology::torus && position.size() <= 16;
  const double empties_in_a_second = position.size() <= 8 ? 20 : is_small_torus ? 18.5 : 15;
  return position.count(Cell::empty) <= empties_in_a_second + std::log(time.count()) / std::log(growth_per_empty);
}

/// ProbCut can miss a forced wipe-out. The selective search looks for one itself only on the flat board.
bool may_wipe_out_on_torus(const Position& position) {
  return position.topology() == Topology::torus && position.count(disc(opponent(position.side()))) <= 8;
}

/// No evaluation comes near win_bonus, so such a value means that every defence ends in a lost game.
bool is_win(int value) { return value > win_bonus / 2; }

}  // namespace

void BestPlayer::check_board(const Position& position) const { check_search(position, search_options(position, {})); }

Square BestPlayer::pick(const Game& game, const std::vector<Square>& moves, const ChooseOptions& options) {
  return moves.size() == 1 ? moves.front() : advise(game, options).move;
}

Advice BestPlayer::advise(const Game& game, const ChooseOptions& options) {
  const Position& position = game.position();
  const Deadline deadline(std::min(time_, options.time.value_or(time_)));
  const auto stopped = [&] { return options.stop && options.stop(); };

  // Keeping a proved win matters more than the clock. The new proof is a small part of one that ended in time, so this
  // overruns only if the time for a move was cut or the machine has slowed down.
  std::optional<Proof> proof = renew(game, options.stop);

  const bool solving = (proof && !proof->depth) || in_reach(position, deadline.allowed());
  const Seconds left = std::max(deadline.allowed() - deadline.spent(), Seconds(1e-6));
  const SearchOptions search = search_options(position, options.stop);
  Advice advice = look_ahead(position, solving ? left * search_share : left, search);
  if (is_win(advice.value)) proof = Proof{game, advice.move, winner(position, 1), advice.depth};
  if (is_win(-advice.value)) advice.winner = winner(position, -1);

  // A selective search that leaves some time has reached the end of the game, at its highest confidence.
  const bool may_solve = solving || (search.learned && position.count(Cell::empty) <= max_solve_empties);
  try {
    if (may_solve && !deadline.passed()) improve(proof, advice, game, [&] { return deadline.passed() || stopped(); });
  } catch (const Interrupted&) {
    if (stopped()) throw;
  }
  if (proof) {
    advice.move = proof->move;
    advice.winner = proof->winner;
    keep(*proof);
  }
  return advice;
}

SearchOptions BestPlayer::search_options(const Position& position, const StopCheck& stop) const {
  SearchOptions search{.play_to_win = true, .stop = stop, .learned = has_learned_evaluation(position)};
  if (evaluation_) set_evaluation(search, *evaluation_);
  return search;
}

Advice BestPlayer::look_ahead(const Position& position, Seconds time, const SearchOptions& search) {
  if (search.learned && may_wipe_out_on_torus(position)) {
    constexpr int plies = 7;
    const Deadline deadline(time);
    const SearchResult full = engine_.search_for(position, time / 8, search, plies);
    if (is_win(full.value)) return {full.best_move->square(), full.depth, full.value};
    time = std::max(time - deadline.spent(), Seconds(0));
  }
  const SearchResult found =
      search.learned ? SearchResult(engine_.search_selectively(position, {.time = time, .stop = search.stop}))
                     : engine_.search_for(position, time, search);
  Advice advice{found.best_move->square(), found.depth, found.value};
  if (search.learned) advice.forecast = static_cast<double>(found.value) / learned_per_disc;
  return advice;
}

/// Whether the proof's side is to move in `later`, and has had no choice since the proof but the proof's own move.
/// Someone else may have moved for it, and thrown the win away.
bool BestPlayer::covers(const Proof& proof, const Game& later) const {
  Position position = proof.game.position();
  const Side side = position.side();
  if (later.position().side() != side || !later.continues(proof.game)) return false;
  const std::size_t first = proof.game.moves().size();
  for (std::size_t ply = first; ply < later.moves().size(); ++ply) {
    const Move move = later.moves()[ply];
    const bool proved = ply == first && move == Move(proof.move);
    if (position.side() == side && !proved && engine_.turns(position).size() > 1) return false;
    position = engine_.play(position, move);
  }
  return true;
}

/// If an earlier proof covers `game`, proves the same result again from there, with the solver or the search as before.
std::optional<BestPlayer::Proof> BestPlayer::renew(const Game& game, const StopCheck& stop) {
  const auto kept = std::find_if(proofs_.rbegin(), proofs_.rend(), [&](const Proof& old) { return covers(old, game); });
  if (kept == proofs_.rend()) return std::nullopt;
  const std::optional<int> old_depth = kept->depth;
  if (!old_depth) return prove(game, stop);

  const int depth = *old_depth - static_cast<int>(game.moves().size() - kept->game.moves().size());
  assert(depth > 0 && "every line of the proof ends the game within its depth");
  const SearchResult search = engine_.search(game.position(), depth, search_options(game.position(), stop));
  assert(is_win(search.value));
  return Proof{game, search.best_move->square(), kept->winner, depth};
}

/// Asks the solver for a move that does not lose. There is none if the game is lost.
std::optional<BestPlayer::Proof> BestPlayer::prove(const Game& game, const StopCheck& stop) {
  const Outcome outcome = engine_.outcome(game.position(), {.stop = stop});
  if (!outcome.move) return std::nullopt;
  return Proof{game, outcome.move->square(), outcome.winner};
}

/// Solves for the winner, and then looks for the best score, starting from the search's move. Time may run out at any
/// step, so each leaves its better move in `proof`, or in `guess` if the game is lost.
void BestPlayer::improve(std::optional<Proof>& proof, Advice& guess, const Game& game, const StopCheck& stop) {
  const Position& position = game.position();
  if (!proof) proof = prove(game, stop);
  if (!proof) guess.winner = winner(position, -1);

  const auto take = [&](Square move, int least_score) {
    guess.move = move;
    if (proof && winner(position, least_score) == proof->winner) proof = Proof{game, move, proof->winner};
  };

  // The solver's winning move may win by a single disc. The search's is likely to win by more, if it wins.
  const Position guessed = engine_.play(position, guess.move);
  if (proof && proof->move != guess.move && engine_.outcome(guessed, {.stop = stop}).winner == proof->winner) {
    proof = Proof{game, guess.move, proof->winner};
  }

  // A principal variation search: each other move gets a null window, and a whole solve only if it is better.
  const int beyond = position.size() * position.size() + 1;
  int score = -engine_.bound_score(guessed, -beyond, beyond, {.stop = stop}).lower;
  for (const MoveValue& rival : moves_by_promise(position, stop)) {
    const Position after = engine_.play(position, rival.move);
    if (after == guessed || engine_.bound_score(after, -score - 1, -score, {.stop = stop}).lower >= -score) continue;
    take(rival.move.square(), score + 1);
    score = -engine_.bound_score(after, -beyond, -score, {.stop = stop}).lower;
    take(rival.move.square(), score);
  }
  guess.score = score;
}

std::vector<MoveValue> BestPlayer::moves_by_promise(const Position& position, const StopCheck& stop) {
  SearchOptions search = search_options(position, stop);
  search.all_moves = true;
  std::vector<MoveValue> moves = engine_.search(position, 3, search).moves;
  std::stable_sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) { return a.value > b.value; });
  return moves;
}

/// Remembers a proof. When there are too many, only those along the present game are kept.
void BestPlayer::keep(const Proof& proof) {
  constexpr std::size_t most_proofs = 256;
  const bool crowded = proofs_.size() >= most_proofs;
  std::erase_if(proofs_, [&](const Proof& old) {
    if (!proof.game.continues(old.game)) return crowded;
    return old.game.moves().size() == proof.game.moves().size() && old.move == proof.move;
  });
  proofs_.push_back(proof);
}

}  // namespace othorro
