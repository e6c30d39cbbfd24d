#include "jobs/units/proof_graph.hpp"

#include <algorithm>
#include <functional>

#include "base/core/images.hpp"
#include "othorro/notation.hpp"
#include "othorro/rules.hpp"

namespace othorro::jobs {
namespace {

void narrow(PositionBounds& proved, int lower, int upper) {
  proved.lower = std::max(proved.lower, lower);
  proved.upper = std::min(proved.upper, upper);
  if (proved.lower > proved.upper) {
    throw Error("the results contradict each other about " + to_string(proved.position) +
                "; remove those that name it, and work their units again");
  }
}

}  // namespace

Position canonical(const Position& position) {
  static const Engine engine;
  return engine.canonical(position);
}

Position representative(const Position& position) {
  if (position.topology() == Topology::torus || position.count(Cell::wall) > 0) return canonical(position);
  return first_image(position, std::less());
}

PositionBounds any_score(Position position) {
  const int most = position.size() * position.size();
  return {std::move(position), -most, most};
}

ProofGraph::ProofGraph(const Outline& outline, const std::vector<Result>& results)
    : root_(outline.root), leaf_empties_(root_.count(Cell::empty) - outline.part.job.plan.at) {
  expand(node(root_));
  for (const Position& step : outline.steps) expand(node(step));
  for (const Result& result : results) {
    for (const PositionBounds& claim : result.claims) {
      ProofNode& leaf = node(claim.position);
      narrow(leaf.proved, claim.lower, claim.upper);
      leaf.has_result = true;
    }
  }
  back_up();
}

std::size_t ProofGraph::bytes() const {
  constexpr std::size_t overhead = 400;  // With what a planner keeps for the node.
  return nodes_.size() * (3 * root_.cells().size() + overhead);
}

ProofNode& ProofGraph::node(const Position& position) {
  Position chosen = representative(position);
  std::string key = to_string(chosen);
  const auto [entry, is_new] = nodes_.try_emplace(std::move(key), ProofNode{any_score(std::move(chosen))});
  if (is_new && rules::status(position) == Status::over) {
    narrow(entry->second.proved, final_score(position), final_score(position));
  }
  return entry->second;
}

void ProofGraph::expand(ProofNode& parent) {
  if (!parent.children.empty()) return;
  const Position& position = parent.proved.position;
  for (const Move move : rules::turns(position)) {
    ProofNode* const child = &node(rules::play(position, move));
    if (std::count(parent.children.begin(), parent.children.end(), child) == 0) parent.children.push_back(child);
  }
  if (!parent.children.empty()) steps_.push_back(position);
}

void ProofGraph::back_up() {
  std::unordered_set<const ProofNode*> done;
  back_up(node(root_), done);
}

void ProofGraph::back_up(ProofNode& parent, std::unordered_set<const ProofNode*>& done) {
  if (parent.children.empty() || !done.insert(&parent).second) return;
  int lower = parent.proved.lower;
  int upper = parent.proved.lower;
  for (ProofNode* child : parent.children) {
    back_up(*child, done);
    lower = std::max(lower, -child->proved.upper);
    upper = std::max(upper, -child->proved.lower);
  }
  narrow(parent.proved, lower, upper);
}

std::optional<Move> ProofGraph::first_candidate(const Position& position, int score) {
  for (const Move move : rules::turns(position)) {
    if (-node(rules::play(position, move)).proved.lower >= score) return move;
  }
  return std::nullopt;
}

bool ProofGraph::is_solved() {
  const PositionBounds& proved = node(root_).proved;
  if (proved.lower < proved.upper) return false;
  const std::optional<Move> move = first_candidate(root_, proved.lower);
  return !move || -node(rules::play(root_, *move)).proved.upper == proved.lower;
}

}  // namespace othorro::jobs
