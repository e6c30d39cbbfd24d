// The engine: the rules, perft, the searches and the solver, on either backend.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "othorro/error.hpp"
#include "othorro/isa.hpp"
#include "othorro/limits.hpp"
#include "othorro/perft.hpp"
#include "othorro/position.hpp"
#include "othorro/search.hpp"
#include "othorro/selective.hpp"
#include "othorro/solve.hpp"

namespace othorro {

/// The reference is the specification written plainly. It uses one thread and no table, and has no ordered search.
enum class Backend : std::uint8_t { bitboard, reference };

/// "bitboard" or "reference".
std::string to_string(Backend backend);

/// The side to move has a move, must pass, or the game is over.
enum class Status : std::uint8_t { play, pass, over };

/// The most that the table of a search or of the solver takes, unless EngineOptions::hash_mib says otherwise.
inline constexpr std::size_t default_hash_mib = 256;

/// The fastest search that a backend has.
constexpr Algorithm default_algorithm(Backend backend) {
  return backend == Backend::reference ? Algorithm::alpha_beta : Algorithm::ordered;
}

struct EngineOptions {
  Backend backend = Backend::bitboard;
  /// By default the fastest that the CPU has. One that it lacks is an Error.
  std::optional<Isa> isa{};
  /// For perft and the solver. A search uses one, so that its node count repeats.
  int threads = 1;
  /// The most that a table may take; 0 is no table. By default perft has none, and the rest default_hash_mib.
  std::optional<std::size_t> hash_mib{};
};

class Implementation;

/// Making an Engine is cheap. Its const functions may be called from several threads at once.
class Engine {
 public:
  explicit Engine(const EngineOptions& options = {});
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  [[nodiscard]] const EngineOptions& options() const { return options_; }
  /// The instruction set of the bitboard kernels.
  [[nodiscard]] Isa isa() const { return *options_.isa; }

  /// In list order: row by row, left to right.
  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const;
  [[nodiscard]] Status status(const Position& position) const;
  /// The legal moves, or the forced pass; nothing if the game is over.
  [[nodiscard]] std::vector<Move> turns(const Position& position) const;
  /// The position after `move`. An illegal move, or a pass that is not forced, is an Error that says why.
  [[nodiscard]] Position play(const Position& position, Move move) const;

  /// The mover's moves minus the opponent's.
  [[nodiscard]] int mobility(const Position& position) const;
  /// Mobility plus material, for the side to move.
  [[nodiscard]] int evaluate(const Position& position) const;

  /// The leaves at `depth`. A pass uses a ply, and a finished game is one leaf at every greater depth.
  [[nodiscard]] std::uint64_t perft(const Position& position, int depth, const PerftOptions& options = {}) const;
  /// The sum of each position's leaves times its multiplicity. They share their size, topology and walls.
  [[nodiscard]] std::uint64_t perft(std::span<const WeightedPosition> positions, int depth,
                                    const PerftOptions& options = {}) const;
  /// How many threads perft(position, depth) uses: one for a small count, and no more than fit beside the table.
  [[nodiscard]] int perft_threads(const Position& position, int depth) const;
  /// The same for perft(positions, depth).
  [[nodiscard]] int weighted_perft_threads(std::span<const WeightedPosition> positions, int depth) const;
  /// The leaves under each of turns(position); nothing at depth 0.
  [[nodiscard]] std::vector<MoveCount> divide(const Position& position, int depth,
                                              const PerftOptions& options = {}) const;

  /// The same position for all translations, rotations and reflections of one. With walls or edges, the position
  /// itself.
  [[nodiscard]] Position canonical(const Position& position) const;
  /// Visits the distinct canonical positions `plies` ahead, in an order that repeats. Their perft at any depth d is
  /// that of `position` at plies + d. If they outgrow hash_mib (by default 256), that is an Error.
  void frontier(const Position& position, int plies, const std::function<void(const WeightedPosition&)>& visit,
                const StopCheck& stop = {}) const;

  /// Looks `depth` plies ahead. Every search starts with a cold table.
  [[nodiscard]] SearchResult search(const Position& position, int depth, const SearchOptions& options = {}) const;
  /// Deepens until the time is up, `deepest` is reached or every line reaches the end of the game. It returns the
  /// deepest search that it finished, and always finishes depth 1.
  [[nodiscard]] SearchResult search_for(const Position& position, std::chrono::duration<double> time,
                                        const SearchOptions& options = {}, int deepest = max_depth) const;

  /// The nodes of Knuth and Moore's minimal tree: the smallest that proves the minmax value, so that no order of moves
  /// lets alpha-beta visit fewer. Of the options, it uses the evaluation and `stop`. Both backends ask the bitboards.
  [[nodiscard]] std::uint64_t minimal_tree(const Position& position, int depth,
                                           const SearchOptions& options = {}) const;

  /// Looks far deeper than those, by pruning what will probably not matter. It needs a position that
  /// has_learned_evaluation, and the bitboard backend. Its table lasts from one call to the next, and helps the solver
  /// to order its moves.
  SelectiveResult search_selectively(const Position& position, const SelectiveOptions& options);

  /// Perfect play. The table stays warm from one call to the next.
  Solution solve(const Position& position, const SolveOptions& options = {});
  /// The winner alone, which is far cheaper than the score.
  Outcome outcome(const Position& position, const SolveOptions& options = {});
  /// Bounds on the score, as from alpha-beta with that window: they are equal, or else show that the score is at most
  /// `alpha` or at least `beta`. So the window (T - 1, T) asks only whether the score is T or more.
  SolveProgress bound_score(const Position& position, int alpha, int beta, const SolveOptions& options = {});

 private:
  EngineOptions options_;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace othorro
