// Checks the arguments of each request, and hands it to a backend.
#include "othorro/engine.hpp"

#include <algorithm>

#include "api/backend/implementation.hpp"
#include "base/core/range.hpp"
#include "othorro/notation.hpp"
#include "search/evaluation/choice.hpp"
#include "search/search_clock.hpp"
#include "search/solve/prospects.hpp"
#include "search/textbook_search.hpp"

namespace othorro {
namespace {

EngineOptions checked(EngineOptions options) {
  constexpr std::size_t max_hash_mib = std::min(std::size_t{1} << 24, ~std::size_t{0} >> 20);  // It counts bytes.
  check_range("the thread count", options.threads, 1, max_threads);
  if (options.hash_mib > max_hash_mib) {
    throw Error("cannot allocate a table of " + std::to_string(options.hash_mib.value_or(0)) + " MiB: the limit is " +
                std::to_string(max_hash_mib));
  }
  const std::vector<Isa> isas = supported_isas();
  const Isa isa = options.isa.value_or(isas.back());
  if (std::find(isas.begin(), isas.end(), isa) == isas.end()) {
    throw Error("this CPU cannot run the " + to_string(isa) + " kernels: its best are " + to_string(isas.back()));
  }
  options.isa = isa;
  return options;
}

SearchOptions checked(SearchOptions options) {
  if (needs_textbook_search(options) && !options.algorithm) options.algorithm = Algorithm::alpha_beta;
  if (options.order != MoveOrder::list && options.algorithm != Algorithm::alpha_beta) {
    throw Error("the order " + to_string(options.order) + " is for plain alpha-beta alone");
  }
  if (options.observer != nullptr && options.algorithm == Algorithm::ordered) {
    throw Error("only minmax and plain alpha-beta show their tree");
  }
  const bool has_own_scale = options.evaluation || options.batch_evaluation;
  if (options.play_to_win && (has_own_scale || options.algorithm.value_or(Algorithm::ordered) != Algorithm::ordered)) {
    throw Error("play_to_win needs the ordered search and a weighted sum or the learned evaluation");
  }
  check_range("the thread count", options.threads, 1, max_threads);
  return options;
}

bool same_shape(const Position& a, const Position& b) {
  return a.topology() == b.topology() &&
         std::equal(a.cells().begin(), a.cells().end(), b.cells().begin(), b.cells().end(),
                    [](Cell x, Cell y) { return (x == Cell::wall) == (y == Cell::wall); });
}

Position passed(Position position) {
  position.set_side(opponent(position.side()));
  return position;
}

void check_perft(std::span<const WeightedPosition> positions, int depth) {
  check_range("depth", depth, 0, max_depth);
  for (const WeightedPosition& root : positions) {
    if (!same_shape(root.position, positions.front().position)) {
      throw Error("the positions of one perft must share their size, topology and walls");
    }
  }
}

}  // namespace

std::string to_string(Backend backend) { return backend == Backend::bitboard ? "bitboard" : "reference"; }

std::string to_string(Algorithm algorithm) {
  switch (algorithm) {
    case Algorithm::minmax: return "minmax";
    case Algorithm::alpha_beta: return "alpha-beta";
    default: return "ordered";
  }
}

Engine::Engine(const EngineOptions& options)
    : options_(checked(options)),
      implementation_(options.backend == Backend::reference ? make_reference_backend()
                                                            : make_bitboard_backend(options_)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

std::vector<Square> Engine::legal_moves(const Position& position) const {
  return implementation_->legal_moves(position);
}

Status Engine::status(const Position& position) const {
  if (!legal_moves(position).empty()) return Status::play;
  return legal_moves(passed(position)).empty() ? Status::over : Status::pass;
}

std::vector<Move> Engine::turns(const Position& position) const {
  const std::vector<Square> squares = legal_moves(position);
  if (squares.empty() && !legal_moves(passed(position)).empty()) return {Move::pass()};
  return {squares.begin(), squares.end()};
}

Position Engine::play(const Position& position, Move move) const {
  std::string why;
  if (move.is_pass()) {
    if (status(position) == Status::pass) return passed(position);
    why = "there is a move to play";
  } else {
    move = position.wrap(move.square());
    const Cell cell = position.at(move.square());
    if (cell == Cell::empty) {
      if (auto after = implementation_->play(position, move.square())) return std::move(*after);
    }
    why = cell == Cell::empty  ? "it flips no disc"
          : cell == Cell::wall ? "the square is a wall"
                               : "the square is taken";
  }
  if (status(position) == Status::over) why = "the game is over";
  throw Error(std::string(position.side() == Side::black ? "Black" : "White") + " cannot " +
              (move.is_pass() ? "" : "play ") + to_string(move) + ": " + why);
}

int Engine::mobility(const Position& position) const { return evaluate(position) - material(position); }

int Engine::evaluate(const Position& position) const { return implementation_->evaluate(position); }

std::uint64_t Engine::perft(const Position& position, int depth, const PerftOptions& options) const {
  const WeightedPosition root{position};
  return perft({&root, 1}, depth, options);
}

std::uint64_t Engine::perft(std::span<const WeightedPosition> positions, int depth, const PerftOptions& options) const {
  check_perft(positions, depth);
  return positions.empty() ? 0 : implementation_->perft(positions, depth, options);
}

int Engine::perft_threads(const Position& position, int depth) const {
  const WeightedPosition root{position};
  return weighted_perft_threads({&root, 1}, depth);
}

int Engine::weighted_perft_threads(std::span<const WeightedPosition> positions, int depth) const {
  check_perft(positions, depth);
  return positions.empty() ? 1 : implementation_->perft_threads(positions, depth);
}

std::vector<MoveCount> Engine::divide(const Position& position, int depth, const PerftOptions& options) const {
  check_range("depth", depth, 0, max_depth);
  const std::vector<Move> moves = depth == 0 ? std::vector<Move>{} : turns(position);
  std::vector<MoveCount> counts;
  PerftOptions part = options;
  if (options.on_progress) {
    part.on_progress = [&](double share) {
      options.on_progress((static_cast<double>(counts.size()) + share) / static_cast<double>(moves.size()));
    };
  }
  for (const Move move : moves) counts.push_back({move, perft(play(position, move), depth - 1, part)});
  return counts;
}

Position Engine::canonical(const Position& position) const { return canonical_position(position); }

void Engine::frontier(const Position& position, int plies, const std::function<void(const WeightedPosition&)>& visit,
                      const StopCheck& stop) const {
  check_range("depth", plies, 0, max_depth);
  visit_frontier(options_, position, plies, visit, stop);
}

SearchResult Engine::search(const Position& position, int depth, const SearchOptions& options) const {
  check_range("depth", depth, 0, max_depth);
  return implementation_->searcher(position, checked(options), depth)->search(depth);
}

SearchResult Engine::search_for(const Position& position, std::chrono::duration<double> time,
                                const SearchOptions& options, int deepest) const {
  check_range("depth", deepest, 1, max_depth);
  SearchClock clock(time, options.stop);
  SearchOptions timed = checked(options);
  timed.stop = clock.stop_check();

  // A game lasts at most two plies for each empty square.
  const int empties = position.count(Cell::empty);
  const int last = status(position) == Status::over ? 1 : std::min(2 * empties, max_depth);
  const auto searcher = implementation_->searcher(position, timed, last);
  SearchResult result;
  clock.deepen([&] {
    result = searcher->search(result.depth + 1);
    if (options.on_depth) options.on_depth(result);
    return result.depth < std::min(last, deepest);
  });
  return result;
}

std::uint64_t Engine::minimal_tree(const Position& position, int depth, const SearchOptions& options) const {
  check_range("depth", depth, 0, max_depth);
  return count_minimal_tree(isa(), position, depth, options);
}

SelectiveResult Engine::search_selectively(const Position& position, const SelectiveOptions& options) {
  checked_evaluation({.learned = true}, position);
  check_range("depth", options.depth.value_or(1), 1, max_depth);
  if (options.lines < 1) throw Error("a selective search needs 1 line or more");
  return implementation_->search_selectively(position, options);
}

Solution Engine::solve(const Position& position, const SolveOptions& options) {
  check_solvable(position);
  if (options.any_best && options.first_best) throw Error("ask for any best move or for the first, not both");
  return implementation_->solve(position, options);
}

Outcome Engine::outcome(const Position& position, const SolveOptions& options) {
  check_solvable(position);
  return implementation_->outcome(position, options);
}

SolveProgress Engine::bound_score(const Position& position, int alpha, int beta, const SolveOptions& options) {
  check_solvable(position);
  if (alpha >= beta) throw Error("a window's alpha must be below its beta");
  if (status(position) == Status::over) return {final_score(position), final_score(position), 1};
  return implementation_->bound_score(position, alpha, beta, options);
}

}  // namespace othorro
