// Checks a proof's steps, and has the engine solve its leaves again.
#include <algorithm>
#include <limits>
#include <random>

#include "base/runtime/pacer.hpp"
#include "jobs/checker/steps.hpp"

namespace othorro {
namespace {

/// A Fisher-Yates shuffle that stops early. It draws the same with every standard library, which std::sample does not.
std::vector<const proof::Line*> draw(std::vector<const proof::Line*> leaves, const ProofCheckOptions& options) {
  if (options.leaves >= leaves.size()) return leaves;
  std::mt19937_64 random(options.seed);
  for (std::size_t at = 0; at < options.leaves; ++at)
    std::swap(leaves[at], leaves[at + random() % (leaves.size() - at)]);
  leaves.resize(options.leaves);
  return leaves;
}

/// Gives the reason why the leaf is false.
std::optional<std::string> refute(Engine& engine, const proof::Line& leaf, const StopCheck& stop) {
  if (leaf.position.count(Cell::empty) > max_solve_empties) return "it has too many empty squares for the solver";
  const auto [lower, upper] = leaf.bounds;
  const SolveProgress below = engine.bound_score(leaf.position, lower - 1, lower, {.guess = lower, .stop = stop});
  if (below.lower < lower)
    return "it claims " + proof::at_least(lower) + ", but the solver finds " + proof::at_most(below.upper);
  const SolveProgress above = engine.bound_score(leaf.position, upper, upper + 1, {.guess = upper, .stop = stop});
  if (above.upper > upper)
    return "it claims " + proof::at_most(upper) + ", but the solver finds " + proof::at_least(above.lower);
  return std::nullopt;
}

}  // namespace

ProofReport check_proof(Engine& engine, std::istream& input, const ProofCheckOptions& options) {
  const proof::Text text = proof::read(input, options.stop);
  std::vector<const proof::Line*> lines, leaves;
  for (const proof::Line& line : text.lines) {
    lines.push_back(&line);
    if (line.is_leaf) leaves.push_back(&line);
  }
  ProofReport report{.steps = text.lines.size() - leaves.size(), .leaves = leaves.size(), .fault = text.fault};
  if (!text.lines.empty()) {
    report.position = text.lines.front().position;
    report.lower = text.lines.front().bounds.lower;
    report.upper = text.lines.front().bounds.upper;
  }
  const auto check_each = [&](const std::vector<const proof::Line*>& some_lines, const auto& find_fault) {
    for (auto line = some_lines.begin(); line != some_lines.end() && !report.fault; ++line) {
      throw_if_stopped(options.stop);
      if (std::optional<std::string> reason = find_fault(**line)) report.fault = {(*line)->number, std::move(*reason)};
    }
  };
  proof::Claims claims;
  check_each(lines, [&](const proof::Line& line) { return claims.add(line); });
  check_each(lines, [&](const proof::Line& line) { return claims.check(line); });
  if (!report.fault) report.fault = text.miscount;
  if (report.fault || lines.empty()) return report;

  const std::map<std::uint64_t, int> distances = claims.distances_from(*lines.front());
  const auto distance = [&](const proof::Line* leaf) {
    return distances.contains(leaf->number) ? distances.at(leaf->number) : std::numeric_limits<int>::max();
  };
  std::vector<const proof::Line*> drawn = draw(std::move(leaves), options);
  std::stable_sort(drawn.begin(), drawn.end(), [&](auto* a, auto* b) { return distance(a) < distance(b); });
  if (drawn.size() == report.leaves) {  // A sample must not blame a true leaf for a false child that it did not draw.
    check_each(drawn, [&](const proof::Line& leaf) { return claims.check_against_children(leaf); });
  }
  check_each(drawn, [&](const proof::Line& leaf) {
    std::optional<std::string> reason = refute(engine, leaf, options.stop);
    if (!reason) ++report.solved;
    if (options.on_progress)
      options.on_progress(static_cast<double>(report.solved) / static_cast<double>(drawn.size()));
    return reason;
  });
  return report;
}

}  // namespace othorro
