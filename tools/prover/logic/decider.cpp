#include "logic/decider.hpp"

#include <z3++.h>

#include <algorithm>
#include <unordered_map>

namespace othorro::prover {
namespace {

/// The nodes that a formula depends on, numbered afresh as a depth-first walk leaves them. Formulas that differ only in
/// the names of their variables have the same shape.
class Cone {
 public:
  explicit Cone(Bit formula) {
    const std::uint32_t root = add(formula);
    shape.push_back(root);
  }

  /// Two literals for each node, as in Circuit::Node, and last the formula's.
  std::vector<std::uint32_t> shape{0, 0};
  /// What each node is in the circuit.
  Wires originals{no};

 private:
  std::uint32_t add(Bit bit) {
    auto known = numbers_.find(bit.node());
    if (known == numbers_.end()) {
      const Circuit::Node node = circuit().nodes().at(bit.node());
      const std::uint32_t left = add(node.left);
      const std::uint32_t right = add(node.right);
      shape.insert(shape.end(), {left, right});
      known = numbers_.emplace(bit.node(), originals.size()).first;
      originals.push_back({2 * bit.node()});
    }
    return 2 * known->second + (bit.is_negated() ? 1 : 0);
  }

  std::unordered_map<std::uint32_t, std::uint32_t> numbers_{{0, 0}};
};

}  // namespace

Decider::Decider(std::chrono::duration<double> timeout)
    : milliseconds_(static_cast<unsigned>(std::clamp(1000 * timeout.count(), 1.0, 1e9))),
      context_(std::make_unique<z3::context>()) {}

Decider::~Decider() = default;

Decision Decider::decide(Bit formula) {
  if (formula == no) return {Decision::Kind::never};
  Cone cone(formula);
  if (never_.contains(cone.shape)) return {Decision::Kind::never};

  std::vector<z3::expr> nodes{context_->bool_val(false)};
  const auto expression = [&](std::uint32_t literal) {
    return literal % 2 != 0 ? !nodes[literal / 2] : nodes[literal / 2];
  };
  for (std::size_t node = 1; node < cone.originals.size(); ++node) {
    const std::uint32_t left = cone.shape[2 * node], right = cone.shape[2 * node + 1];
    nodes.push_back(left == 0 ? context_->constant(context_->int_symbol(static_cast<int>(node)), context_->bool_sort())
                              : expression(left) && expression(right));
  }
  z3::solver solver(*context_, "QF_FD");  // The logic that goes straight to the SAT solver.
  solver.set("timeout", milliseconds_);
  solver.set("ctrl_c", false);  // Or Z3 takes SIGINT for "give up this question", in a way that threads cannot share.
  solver.add(expression(cone.shape.back()));

  const z3::check_result result = solver.check();
  if (result == z3::unknown) return {.kind = Decision::Kind::unknown, .reason = solver.reason_unknown()};
  if (result == z3::unsat) {
    never_.insert(std::move(cone.shape));
    return {Decision::Kind::never};
  }
  Decision decision{Decision::Kind::sometimes};
  const z3::model model = solver.get_model();
  for (std::size_t node = 1; node < nodes.size(); ++node) {
    const bool is_variable = cone.shape[2 * node] == 0;
    if (is_variable && model.eval(nodes[node], true).is_true()) decision.true_variables.push_back(cone.originals[node]);
  }
  return decision;
}

}  // namespace othorro::prover
