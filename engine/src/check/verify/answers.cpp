#include "check/verify/answers.hpp"

#include <array>

#include "base/core/printable.hpp"
#include "bitboard/kernels.hpp"
#include "bitboard/nodes.hpp"
#include "bitboard/packed_board.hpp"
#include "othorro/batch.hpp"
#include "othorro/error.hpp"
#include "othorro/notation.hpp"
#include "othorro/weights.hpp"

namespace othorro::verify {
namespace {

std::string value_and_move(const std::string& label, int value, std::optional<Move> move) {
  return label + ' ' + std::to_string(value) + ", move " + (move ? to_string(*move) : "none");
}

std::string move_values(const std::vector<MoveValue>& moves) {
  std::string text;
  for (const auto& [move, value] : moves) text += ", " + to_string(move) + ' ' + std::to_string(value);
  return text;
}

/// Any best line is right, so lines are replayed and not compared. Gives nothing if `line` reaches `value`.
std::string line_fault(const Engine& engine, const Position& root, const std::vector<Move>& line, int value,
                       const std::function<std::optional<int>(const Position&)>& value_at_end) {
  Position end = root;
  for (const Move move : line) end = engine.play(end, move);
  if (value_at_end(end) == (end.side() == root.side() ? value : -value)) return "";
  return ", but the line \"" + to_string(line) + "\" does not reach that";
}

// The kernels that take many positions are compared with those that take one. Each of the next two functions gives
// nothing if they agree, and otherwise the end of an answer: ", but ...".

/// Plays a different turn on each board of a Batch, and then another from each of the results.
std::string batch_fault(const Engine& engine, const Position& position) {
  // One more than the widest vector holds, so that there are two.
  const int size = position.size();
  const int count = 1 + (size <= 8 || size > 32 ? max_lanes<8> : size <= 16 ? max_lanes<16> : max_lanes<32>);
  Batch batch(position, count, engine.options());
  std::vector<Position> alone(count, position);
  std::vector<int> actions(count);
  for (int ply = 0; ply < 2; ++ply) {
    for (int board = 0; board < count; ++board) {
      const std::vector<Move> turns = engine.turns(alone[board]);
      if (turns.empty()) continue;
      const Move turn = turns[board % turns.size()];
      actions[board] = turn.is_pass() ? batch.pass_action() : turn.square().row * size + turn.square().column;
      alone[board] = engine.play(alone[board], turn);
    }
    batch.play(actions);
    for (int board = 0; board < count; ++board) {
      if (batch.position(board) != alone[board] || batch.statuses()[board] != engine.status(alone[board]) ||
          batch.legal_moves(board) != engine.legal_moves(alone[board])) {
        return ", but board " + std::to_string(board) + " of a batch differs after ply " + std::to_string(ply + 1);
      }
    }
  }
  return "";
}

/// Minmax fills its sorted slices only at depths that the reference seldom has time for, so alpha-beta stands in.
std::string sorted_minmax_fault(const Engine& engine, const Position& position, const StopCheck& stop) {
  if (position.size() > max_packed_size) return "";
  const auto values = [&](Algorithm algorithm) {
    return engine.search(position, 3, {.algorithm = algorithm, .all_moves = true, .stop = stop, .always_slice = true})
        .moves;
  };
  return values(Algorithm::minmax) == values(Algorithm::alpha_beta) ? ""
                                                                    : ", but at depth 3 it differs from alpha-beta";
}

std::string describe_evaluation(const Engine& engine, const Position& position) {
  const bool has_forecast = position.topology() == Topology::torus && has_learned_evaluation(position);
  constexpr std::array statuses{"to play", "to pass", "game over"};
  return "evaluation " + std::to_string(engine.evaluate(position)) + ", mobility " +
         std::to_string(engine.mobility(position)) + ", " + statuses.at(static_cast<int>(engine.status(position))) +
         (has_forecast ? ", forecast " + std::to_string(engine.search(position, 0, {.learned = true}).value) : "") +
         (engine.options().backend == Backend::bitboard ? batch_fault(engine, position) : "");
}

std::string describe_perft(const Engine& engine, const Question& question, const StopCheck& stop) {
  constexpr int first_transpositions = 4;
  const auto count = [&](std::size_t hash_mib) {
    EngineOptions options = engine.options();
    options.hash_mib = hash_mib;
    return Engine(options).perft(question.position, question.depth, {.stop = stop});
  };
  const std::uint64_t alone = count(0);
  std::string leaves = std::to_string(alone);
  if (engine.options().backend == Backend::bitboard && question.depth >= first_transpositions) {
    const std::uint64_t with_table = count(1);
    if (with_table != alone) leaves += ", but with a table " + std::to_string(with_table);
  }
  // A lone position is counted move by move. Only a batch of them reaches the slicers, and a smaller torus, at these
  // depths.
  if (engine.options().backend == Backend::bitboard && (question.depth == 2 || question.depth == 3)) {
    std::vector<WeightedPosition> batch(min_sliced_positions, {question.position});
    const std::uint64_t total = engine.perft(batch, question.depth, {.stop = stop});
    if (total != alone * batch.size()) {
      leaves += ", but " + std::to_string(total) + " for a batch of " + std::to_string(batch.size());
    }
  }
  return leaves;
}

/// An evaluation that depends on every square, and differs between the sides.
void lopsided(const Leaves& leaves, std::span<int> values) {
  const int area = leaves.size() * leaves.size();
  std::vector<std::int8_t> cells(values.size() * area);
  leaves.write_cells(cells);
  for (int board = 0; board < leaves.count(); ++board) {
    values[board] = leaves.to_move() == leaves.player() ? 1 : 0;
    for (int at = 0; at < area; ++at) values[board] += cells[board * area + at] * (1 + at % 7);
  }
}

std::string describe_nodes(const SearchResult& result) {
  return value_and_move("value", result.value, result.best_move) + ", " + std::to_string(result.nodes) + " nodes";
}

/// The questions take turns at the orders of moves. Every order must keep the `value` of the list order.
std::string describe_an_order(const Engine& engine, const Question& question, int value, const StopCheck& stop) {
  constexpr int largest = 12;  // The order by evaluation costs the reference as much as minmax does.
  if (question.depth < 2 || question.position.size() > largest) return "";
  constexpr std::array kinds{MoveOrder::evaluation, MoveOrder::killer, MoveOrder::history, MoveOrder::random};
  const MoveOrder order(kinds.at((question.depth + question.position.count(Cell::empty)) % kinds.size()), 1);
  const SearchResult result = engine.search(question.position, question.depth, {.stop = stop, .order = order});
  const bool is_wrong = result.value != value && engine.options().backend == Backend::bitboard;
  return (is_wrong ? "; but in " : "; in ") + to_string(order) + " order, " + describe_nodes(result);
}

std::string describe_search(const Engine& engine, const Question& question, const StopCheck& stop) {
  const bool ordered = question.check == Check::ordered;
  SearchOptions options{.algorithm = Algorithm::alpha_beta, .stop = stop};
  if (question.check == Check::minmax) options.algorithm = Algorithm::minmax;
  if (ordered && engine.options().backend == Backend::bitboard) options.algorithm = Algorithm::ordered;

  const SearchResult result = engine.search(question.position, question.depth, options);
  std::string text = ordered ? value_and_move("value", result.value, result.best_move) : describe_nodes(result);
  if (question.check == Check::minmax && engine.options().backend == Backend::bitboard) {
    options.always_slice = true;
    const SearchResult sliced = engine.search(question.position, question.depth, options);
    if (sliced.value != result.value || sliced.best_move != result.best_move || sliced.nodes != result.nodes) {
      text += ", but in slices " + describe_nodes(sliced);
    }
  }
  if (question.check == Check::alpha_beta) text += describe_an_order(engine, question, result.value, stop);
  if (question.depth == 2) {  // The least depth at which every kernel that weighs a sum is at work.
    options.weights = {.mobility = 2, .material = -1, .frontier = 3};
    const SearchResult weighted = engine.search(question.position, question.depth, options);
    text += value_and_move("; with " + to_string(*options.weights) + ", value", weighted.value, weighted.best_move);
    set_evaluation(options, lopsided);
    const SearchResult of_many = engine.search(question.position, question.depth, options);
    text += value_and_move("; with a function of many boards, value", of_many.value, of_many.best_move);
  }
  if (question.depth == (ordered ? 2 : 1) && question.check != Check::minmax &&
      question.position.topology() == Topology::torus && has_learned_evaluation(question.position)) {
    set_evaluation(options, UseLearned{});
    const SearchResult learned = engine.search(question.position, question.depth, options);
    text += value_and_move("; with the learned evaluation, value", learned.value, learned.best_move);
  }
  if (question.check == Check::minmax && question.depth == 1 && engine.options().backend == Backend::bitboard) {
    text += sorted_minmax_fault(engine, question.position, stop);
  }
  return text + line_fault(engine, question.position, result.pv, result.value, [&](const Position& end) {
           const bool is_leaf = std::ssize(result.pv) == question.depth || engine.status(end) == Status::over;
           return is_leaf ? std::optional(engine.evaluate(end)) : std::nullopt;
         });
}

std::string describe_solution(Engine& engine, const Position& position, const StopCheck& stop) {
  constexpr int most_empties_for_all_moves = 7;
  const bool each_move = position.count(Cell::empty) <= most_empties_for_all_moves;
  // The winner is asked first, so that the score is then found with a warm table.
  const bool ask_outcome = engine.options().backend == Backend::bitboard;
  const Winner outcome = ask_outcome ? engine.outcome(position, {.stop = stop}).winner : Winner::draw;
  const Solution solution = engine.solve(position, {.all_moves = each_move, .stop = stop});

  std::string text = value_and_move("score", solution.score, solution.best_move) + ", winner " +
                     to_string(solution.winner) + move_values(solution.moves);
  if (ask_outcome && outcome != solution.winner) text += ", but the outcome alone is " + to_string(outcome);
  return text + line_fault(engine, position, solution.pv, solution.score, [&](const Position& end) {
           return engine.status(end) == Status::over ? std::optional(final_score(end)) : std::nullopt;
         });
}

}  // namespace

Answer ask_engine(const EngineOptions& options, const Question& question, const StopCheck& stop) {
  Engine engine(options);
  const Position& position = question.position;
  switch (question.check) {
    case Check::moves:
      return list_moves(question, engine.legal_moves(position),
                        [&](Square move) { return engine.play(position, move); });
    case Check::evaluation: return {describe_evaluation(engine, position)};
    case Check::perft: return {describe_perft(engine, question, stop)};
    case Check::solve: return {describe_solution(engine, position, stop)};
    default: return {describe_search(engine, question, stop)};
  }
}

Answer ask_kernels(Isa isa, const Question& question, const StopCheck& stop) try {
  return ask_engine({.isa = isa, .hash_mib = 1}, question, stop);
} catch (const Interrupted&) {
  throw;
} catch (const std::exception& error) {
  return {"error: " + printable(error.what(), std::string::npos)};
}

}  // namespace othorro::verify
