// The reference, behind the interface of a backend.
#include "api/backend/implementation.hpp"
#include "api/backend/reference_searcher.hpp"
#include "base/runtime/pacer.hpp"
#include "reference/search.hpp"

namespace othorro {
namespace {

class ReferenceBackend final : public Implementation {
 public:
  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const override {
    return reference::legal_moves(reference::to_board(position), position.side());
  }

  [[nodiscard]] std::optional<Position> play(const Position& position, Square square) const override {
    const reference::Board board = reference::to_board(position);
    if (!reference::is_legal(board, position.side(), square)) return std::nullopt;
    return reference::to_position(reference::play_move(board, position.side(), square), opponent(position.side()),
                                  position.topology());
  }

  [[nodiscard]] int evaluate(const Position& position) const override {
    return reference::evaluate(position.side(), reference::to_board(position), position.side());
  }

  [[nodiscard]] std::uint64_t perft(std::span<const WeightedPosition> positions, int depth,
                                    const PerftOptions& options) const override {
    std::uint64_t total = 0;
    for (const auto& [position, multiplicity] : positions) {
      const std::uint64_t leaves = reference::perft(depth, reference::to_board(position), position.side(),
                                                    [&] { throw_if_stopped(options.stop); });
      total = add_counts(total, multiply_counts(leaves, multiplicity));
    }
    return total;
  }

  [[nodiscard]] std::unique_ptr<Searcher> searcher(const Position& position, const SearchOptions& options,
                                                   int /*deepest*/) const override {
    if (options.algorithm == Algorithm::ordered || options.play_to_win) {
      throw Error("the reference backend has no ordered search: use minmax or alpha-beta");
    }
    return make_reference_searcher(position, options);
  }

  /// Alpha-beta to the end of the game, which is at most two plies for each empty square away.
  Solution solve(const Position& position, const SolveOptions& options) override {
    const int squares = position.size() * position.size() - position.count(Cell::wall);
    SolveProgress progress{-squares, squares};
    const SearchOptions to_the_end{
        .algorithm = Algorithm::alpha_beta,
        .evaluation = [](Side player, const Position& end,
                         Side to_move) { return player == to_move ? final_score(end) : -final_score(end); },
        .all_moves = options.all_moves,
        .stop =
            [&] {
              if (progress.nodes++ % 4096 == 0 && options.on_progress) options.on_progress(progress);
              return options.stop && options.stop();
            }};
    const SearchResult result = make_reference_searcher(position, to_the_end)->search(2 * position.count(Cell::empty));
    return {result.value, winner(position, result.value), result.best_move, result.pv, result.moves, result.nodes};
  }

  Outcome outcome(const Position& position, const SolveOptions& options) override {
    const Solution solution = solve(position, options);
    const bool lost = solution.winner == winner(position, -1);
    return {solution.winner, lost ? std::nullopt : solution.best_move, solution.nodes};
  }

  SolveProgress bound_score(const Position& position, int /*alpha*/, int /*beta*/,
                            const SolveOptions& options) override {
    const Solution solution = solve(position, options);
    return {solution.score, solution.score, solution.nodes};
  }
};

}  // namespace

std::unique_ptr<Implementation> make_reference_backend() { return std::make_unique<ReferenceBackend>(); }

}  // namespace othorro
