#include "api/backend/reference_searcher.hpp"

#include "api/backend/plain_forecast.hpp"
#include "base/runtime/pacer.hpp"
#include "reference/search.hpp"
#include "search/evaluation/choice.hpp"
#include "search/textbook_search.hpp"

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

reference::Evaluator for_reference(UseLearned /*learned*/, Topology topology) {
  if (topology == Topology::flat) throw Error("the reference backend has no learned evaluation for the flat board");
  return [](Side player, const reference::Board& board, Side to_move) {
    return player == to_move ? plain_forecast(board, to_move) : -plain_forecast(board, to_move);
  };
}

reference::Evaluator for_reference(const EvaluationWeights& weights, Topology /*topology*/) {
  if (weights == EvaluationWeights{}) return reference::evaluate;
  return [weights](Side player, const reference::Board& board, Side /*to_move*/) {
    const int frontier = frontier_discs(player, board) - frontier_discs(opponent(player), board);
    return weights.mobility * reference::mobility(player, board) +
           weights.material * reference::material(player, board) + weights.frontier * frontier;
  };
}

/// The game tree by the reference's rules. The specification's values are for the player at the root.
class ReferenceTree {
 public:
  struct Node {
    reference::Board board;
    Side to_move;
  };

  ReferenceTree(const Position& root, const SearchOptions& options)
      : root_{reference::to_board(root), root.side()},
        stop_(options.stop),
        evaluator_(std::visit([&](const auto& kind) { return for_reference(kind, root.topology()); },
                              checked_evaluation(options, root))) {}

  [[nodiscard]] const Node& root() const { return root_; }
  static void list_turns(const Node& node, std::vector<Move>& turns) {
    turns = reference::turns(node.board, node.to_move);
  }
  static Node child(const Node& node, Move turn) {
    return {reference::take_turn(node.board, node.to_move, turn), opponent(node.to_move)};
  }
  void check_for_stop() const { throw_if_stopped(stop_); }

  [[nodiscard]] Score evaluate(const Node& node, int ply) const {
    return for_mover(evaluator_(root_.to_move, node.board, node.to_move), ply);
  }
  [[nodiscard]] Score minmax_value(const Node& node, int depth, int ply) const {
    return for_mover(search(Algorithm::alpha_beta, node, depth, [this] { check_for_stop(); }).value, ply);
  }

  [[nodiscard]] reference::Verdict search(Algorithm algorithm, const Node& node, int depth,
                                          const reference::OnNode& on_node) const {
    const auto run = algorithm == Algorithm::minmax ? reference::minmax : reference::alpha_beta;
    return run(evaluator_, depth, root_.to_move, node.board, node.to_move, on_node);
  }

 private:
  static Score for_mover(Score value, int ply) { return ply % 2 == 0 ? value : -value; }

  Node root_;
  StopCheck stop_;
  reference::Evaluator evaluator_;
};

/// The specification's own minmax or alpha-beta.
class ReferenceSearcher final : public Searcher {
 public:
  ReferenceSearcher(const Position& position, const SearchOptions& options)
      : tree_(position, options), algorithm_(options.algorithm.value_or(Algorithm::alpha_beta)) {}

  SearchResult search(int depth) override {
    const auto [value, line] = tree_.search(algorithm_, tree_.root(), depth, [this] {
      ++nodes_;
      tree_.check_for_stop();
    });
    const auto best_move = line.empty() ? std::nullopt : std::optional(line.front());
    return {.depth = depth, .value = value, .best_move = best_move, .pv = line, .nodes = nodes_};
  }

 private:
  ReferenceTree tree_;
  Algorithm algorithm_;
  std::uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Searcher> make_reference_searcher(const Position& position, const SearchOptions& options) {
  if (options.all_moves || needs_textbook_search(options)) {
    return std::make_unique<TextbookSearch<ReferenceTree>>(options, position, options);
  }
  return std::make_unique<ReferenceSearcher>(position, options);
}

}  // namespace othorro
