#include "api/backend/reference_searcher.hpp"

#include <algorithm>

#include "base/core/search_hooks.hpp"
#include "base/runtime/pacer.hpp"
#include "reference/search.hpp"
#include "search/evaluation/choice.hpp"

namespace othorro {
namespace {

/// The player's discs that have an empty neighbour. The walls round a flat board keep its edges apart.
int frontier_discs(Side player, const reference::Board& board) {
  const int size = static_cast<int>(board.size());
  int count = 0;
  for (int x = 0; x < size; ++x) {
    for (int y = 0; y < size; ++y) {
      if (board[x][y] != disc(player)) continue;
      bool beside_empty = false;
      for (const int row : {x + size - 1, x, x + 1}) {
        for (const int column : {y + size - 1, y, y + 1})
          beside_empty |= board[row % size][column % size] == Cell::empty;
      }
      count += beside_empty ? 1 : 0;
    }
  }
  return count;
}

reference::Evaluator for_reference(const Evaluation& function, Topology topology) {
  return [function, topology](Side player, const reference::Board& board, Side to_move) {
    return function(player, reference::to_position(board, to_move, topology), to_move);
  };
}

reference::Evaluator for_reference(const BatchEvaluation& function, Topology topology) {
  return for_reference(one_at_a_time(function), topology);
}

reference::Evaluator for_reference(UseLearned /*learned*/, Topology /*topology*/) {
  throw Error("the reference backend has no learned evaluation");
}

reference::Evaluator for_reference(const EvaluationWeights& weights, Topology /*topology*/) {
  if (weights == EvaluationWeights{}) return reference::evaluate;
  return [weights](Side player, const reference::Board& board, Side /*to_move*/) {
    const int frontier = frontier_discs(player, board) - frontier_discs(opponent(player), board);
    return weights.mobility * reference::mobility(player, board) +
           weights.material * reference::material(player, board) + weights.frontier * frontier;
  };
}

class ReferenceSearcher final : public Searcher {
 public:
  ReferenceSearcher(const Position& position, const SearchOptions& options)
      : board_(reference::to_board(position)),
        player_(position.side()),
        options_(options),
        evaluator_(std::visit([&](const auto& kind) { return for_reference(kind, position.topology()); },
                              checked_evaluation(options, position))),
        hooks_(options) {}

  SearchResult search(int depth) override {
    SearchResult result{.depth = depth};
    const reference::Verdict best =
        options_.all_moves ? try_turns(depth, board_, player_, {}, &result.moves) : run(depth, board_, player_, {});
    result.value = best.value;
    result.pv = best.line;
    if (!best.line.empty()) result.best_move = best.line.front();
    result.nodes = nodes_;
    hooks_.complete(result);
    return result;
  }

 private:
  [[nodiscard]] bool prunes() const { return options_.algorithm != Algorithm::minmax; }

  void count_node() {
    ++nodes_;
    throw_if_stopped(options_.stop);
  }

  /// The specification's own search, wherever nothing more is asked for. Its window is then the widest.
  reference::Verdict run(int depth, const reference::Board& board, Side to_move, const SearchWindow& window) {
    if (SearchHooks::are_wanted(options_)) return try_turns(depth, board, to_move, window, nullptr);
    const auto algorithm = prunes() ? reference::alpha_beta : reference::minmax;
    return algorithm(evaluator_, depth, player_, board, to_move, [this] { count_node(); });
  }

  /// A node of that search, with what the specification lacks: hooks, or the exact value of each turn in `values`.
  reference::Verdict try_turns(int depth, const reference::Board& board, Side to_move, SearchWindow window,
                               std::vector<MoveValue>* values) {
    count_node();
    const bool maximising = to_move == player_;
    std::vector<Move> turns = depth == 0 ? std::vector<Move>{} : reference::turns(board, to_move);
    hooks_.arrange(turns, [&](Move turn) {
      const int value = true_value(depth - 1, reference::take_turn(board, to_move, turn), opponent(to_move));
      return maximising ? value : -value;
    });
    hooks_.enter(turns, window);

    reference::Verdict best{turns.empty() ? evaluator_(player_, board, to_move) : 0};
    auto& [alpha, beta] = window;
    for (const Move turn : turns) {
      reference::Verdict reply = run(depth - 1, reference::take_turn(board, to_move, turn), opponent(to_move), window);
      reply.line.insert(reply.line.begin(), turn);
      if (best.line.empty() || (maximising ? reply.value > best.value : reply.value < best.value)) best = reply;
      if (values != nullptr) values->push_back({turn, reply.value});
      if (values != nullptr || !prunes()) continue;
      if (maximising) {
        alpha = std::max(alpha.value_or(best.value), best.value);
      } else {
        beta = std::min(beta.value_or(best.value), best.value);
      }
      if (alpha && beta && *alpha >= *beta) break;
    }
    hooks_.leave(best.value);
    return best;
  }

  [[nodiscard]] int true_value(int depth, const reference::Board& board, Side to_move) const {
    const auto uncounted = [this] { throw_if_stopped(options_.stop); };
    return reference::alpha_beta(evaluator_, depth, player_, board, to_move, uncounted).value;
  }

  reference::Board board_;
  Side player_;
  SearchOptions options_;
  reference::Evaluator evaluator_;
  SearchHooks hooks_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Searcher> make_reference_searcher(const Position& position, const SearchOptions& options) {
  return std::make_unique<ReferenceSearcher>(position, options);
}

}  // namespace othorro
