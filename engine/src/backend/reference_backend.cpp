// The reference, behind the interface of a backend.
#include <algorithm>

#include "backend/implementation.hpp"
#include "reference/search.hpp"
#include "runtime/pacer.hpp"

namespace othorro {
namespace {

using reference::to_board;
using reference::to_position;

class ReferenceSearcher final : public Searcher {
 public:
  ReferenceSearcher(const Position& position, const SearchOptions& options)
      : board_(to_board(position)),
        player_(position.side()),
        options_(options),
        algorithm_(options.algorithm == Algorithm::minmax ? reference::minmax : reference::alpha_beta) {
    if (!options.evaluation) return;
    evaluator_ = [this, topology = position.topology()](Side player, const reference::Board& board, Side to_move) {
      return options_.evaluation(player, to_position(board, to_move, topology), to_move);
    };
  }

  SearchResult search(int depth) override {
    SearchResult result{.depth = depth};
    const reference::Verdict best = options_.all_moves ? value_each(depth, result.moves) : run(depth, board_, player_);
    result.value = best.value;
    result.pv = best.line;
    if (!best.line.empty()) result.best_move = best.line.front();
    result.nodes = nodes_;
    return result;
  }

 private:
  reference::Verdict run(int depth, const reference::Board& board, Side to_move) {
    return algorithm_(evaluator_, depth, player_, board, to_move, [this] {
      ++nodes_;
      throw_if_stopped(options_.stop);
    });
  }

  reference::Verdict value_each(int depth, std::vector<MoveValue>& values) {
    const std::vector<Move> turns = reference::turns(board_, player_);
    if (depth == 0 || turns.empty()) return run(depth, board_, player_);
    ++nodes_;
    reference::Verdict best;
    for (const Move turn : turns) {
      reference::Verdict reply = run(depth - 1, reference::take_turn(board_, player_, turn), opponent(player_));
      reply.line.insert(reply.line.begin(), turn);
      if (values.empty() || reply.value > best.value) best = reply;
      values.push_back({turn, reply.value});
    }
    return best;
  }

  reference::Board board_;
  Side player_;
  SearchOptions options_;
  decltype(&reference::minmax) algorithm_;
  reference::Evaluator evaluator_ = reference::evaluate;
  std::uint64_t nodes_ = 0;
};

class ReferenceBackend final : public Implementation {
 public:
  [[nodiscard]] std::vector<Square> legal_moves(const Position& position) const override {
    return reference::legal_moves(to_board(position), position.side());
  }

  [[nodiscard]] std::optional<Position> play(const Position& position, Square square) const override {
    const reference::Board board = to_board(position);
    if (!reference::is_legal(board, position.side(), square)) return std::nullopt;
    return to_position(reference::play_move(board, position.side(), square), opponent(position.side()),
                       position.topology());
  }

  [[nodiscard]] int evaluate(const Position& position) const override {
    return reference::evaluate(position.side(), to_board(position), position.side());
  }

  [[nodiscard]] std::uint64_t perft(std::span<const WeightedPosition> positions, int depth,
                                    const PerftOptions& options) const override {
    std::uint64_t total = 0;
    for (const auto& [position, multiplicity] : positions) {
      const std::uint64_t leaves =
          reference::perft(depth, to_board(position), position.side(), [&] { throw_if_stopped(options.stop); });
      total = add_counts(total, multiply_counts(leaves, multiplicity));
    }
    return total;
  }

  [[nodiscard]] std::unique_ptr<Searcher> searcher(const Position& position, const SearchOptions& options,
                                                   int /*deepest*/) const override {
    if (options.algorithm == Algorithm::ordered || options.play_to_win) {
      throw Error("the reference backend has no ordered search: use minmax or alpha-beta");
    }
    return std::make_unique<ReferenceSearcher>(position, options);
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
    const SearchResult result = ReferenceSearcher(position, to_the_end).search(2 * position.count(Cell::empty));
    return {result.value, winner(position, result.value), result.best_move, result.pv, result.moves, result.nodes};
  }

  Outcome outcome(const Position& position, const SolveOptions& options) override {
    const Solution solution = solve(position, options);
    const bool lost = solution.winner == winner(position, -1);
    return {solution.winner, lost ? std::nullopt : solution.best_move, solution.nodes};
  }
};

}  // namespace

std::unique_ptr<Implementation> make_reference_backend() { return std::make_unique<ReferenceBackend>(); }

}  // namespace othorro
