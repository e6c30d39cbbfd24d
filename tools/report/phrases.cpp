#include "report/phrases.hpp"

#include "othorro/weights.hpp"

namespace othorro {
inline namespace report {

std::string unpainted(std::string_view /*codes*/, std::string_view text) { return std::string(text); }

std::string signed_text(int value) { return joined(value < 0 ? "" : "+", value); }

std::string counted(std::uint64_t count, std::string_view noun) {
  return joined(count, ' ', noun, count == 1 ? "" : "s");
}

std::string side_name(Side side) { return side == Side::black ? "Black" : "White"; }

std::string topology_name(const Position& position) { return position.topology() == Topology::flat ? "flat" : "torus"; }

std::string describe(Winner winner) {
  if (winner == Winner::draw) return "a draw";
  return side_name(winner == Winner::black ? Side::black : Side::white) + " wins";
}

std::string describe_board(const Position& position) {
  return joined(position.size(), 'x', position.size(),
                position.topology() == Topology::flat ? " flat board" : " torus");
}

std::string describe(const Position& position) {
  return joined(describe_board(position), ", ", side_name(position.side()), " to move");
}

std::string describe_discs(const Position& position) {
  return joined("Black (#) ", position.count(Cell::black), ", White (O) ", position.count(Cell::white));
}

std::string evaluation_name(const AnyEvaluation& evaluation) {
  if (const auto* weights = std::get_if<EvaluationWeights>(&evaluation)) return to_string(*weights);
  return std::holds_alternative<UseLearned>(evaluation) ? "learned" : "function";
}

std::string describe_variation(MoveOrder order, const std::optional<EvaluationWeights>& weights, bool learned) {
  return (order == MoveOrder::list ? "" : joined(", ", to_string(order), " order")) +
         (weights ? ", evaluation " + to_string(*weights) : "") +
         (learned ? joined(", learned evaluation in 1/", learned_per_disc, " discs") : "");
}

}  // namespace report
}  // namespace othorro
