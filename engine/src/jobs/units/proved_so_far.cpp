// What the results of a solve prove, and the text of that proof.
#include <algorithm>

#include "jobs/units/folder.hpp"
#include "jobs/units/proof_graph.hpp"
#include "othorro/notation.hpp"
#include "othorro/rules.hpp"
#include "othorro/solve_job.hpp"

namespace othorro::jobs {
namespace {

Outline outline_of(const Collection& collection) {
  if (collection.job.plan.kind != Kind::solve) throw Error("the job is not a solve, so it has no score and no proof");
  std::optional<Outline> outline = read_outline(collection.folder, collection.job);
  if (outline) return std::move(*outline);
  throw Error(outline_path(collection.folder).string() + " is lost or damaged; run the same split again");
}

/// The children that are proved to meet the needed bound, with the moves that lead to them.
std::vector<std::pair<Move, Position>> children_meeting(ProofGraph& graph, const Position& position,
                                                        NeededBound needed) {
  std::vector<std::pair<Move, Position>> found;
  for (const Move move : rules::turns(position)) {
    Position child = rules::play(position, move);
    if (needed.is_met(graph.node(child).proved)) found.emplace_back(move, std::move(child));
  }
  return found;
}

std::vector<Move> perfect_line(ProofGraph& graph) {
  std::vector<Move> line;
  Position position = graph.root();
  for (int score = graph.node(position).proved.lower; !graph.is_leaf(position); score = -score) {
    const auto best = children_meeting(graph, position, {-score, false});
    if (best.empty()) break;  // The game is over.
    line.push_back(best.front().first);
    position = best.front().second;
  }
  return line;
}

/// Writes a proof with only the claims that the root's claim depends on, each with only the bounds that are needed.
class ProofWriter {
 public:
  explicit ProofWriter(ProofGraph& graph) : graph_(graph) {
    const int score = graph.node(graph.root()).proved.lower;
    claim_of(graph.root());
    for (const bool at_least : {true, false}) need(graph.root(), {score, at_least});
    claims_.front().lower = claims_.front().upper = score;
  }

  [[nodiscard]] std::string text() const {
    std::string text = "othorro-proof 1\n" + topology_line(graph_.root().topology());
    for (const PositionBounds& claim : claims_) {
      text += to_string(claim) + (graph_.is_leaf(claim.position) ? " leaf\n" : " step\n");
    }
    return text + "% end: " + std::to_string(claims_.size()) + " claims\n";
  }

 private:
  static std::string line_key(const Position& position) { return to_string(canonical(position)); }

  PositionBounds& claim_of(const Position& position) {
    const auto [place, is_new] = places_.try_emplace(line_key(position), claims_.size());
    // The root is written as it was given. The other positions are canonical, which on a torus matches the results.
    if (is_new) claims_.push_back(any_score(claims_.empty() ? position : canonical(position)));
    return claims_[place->second];
  }

  /// Whether the needed bound follows from the lines so far, or needs none.
  [[nodiscard]] bool is_given(const Position& position, NeededBound needed) const {
    if (needed.is_met(any_score(position)) || rules::status(position) == Status::over) return true;
    const auto place = places_.find(line_key(position));
    return place != places_.end() && needed.is_met(claims_[place->second]);
  }

  void need(const Position& position, NeededBound needed) {
    if (is_given(position, needed)) return;
    needed.add_to(claim_of(position));
    if (graph_.is_leaf(position)) return;
    const NeededBound next = needed.for_children();
    const auto children = children_meeting(graph_, position, next);
    if (!needed.at_least) {
      for (const auto& child : children) need(child.second, next);
    } else if (std::none_of(children.begin(), children.end(),
                            [&](const auto& child) { return is_given(child.second, next); })) {
      need(children.at(0).second, next);
    }
  }

  ProofGraph& graph_;
  std::vector<PositionBounds> claims_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

ProvedSoFar proved_so_far(const Collection& collection) {
  ProofGraph graph(outline_of(collection), collection.results);
  const PositionBounds& proved = graph.node(graph.root()).proved;
  ProvedSoFar found{{graph.root(), proved.lower, proved.upper}, graph.is_solved()};
  if (proved.lower == proved.upper) found.line = perfect_line(graph);
  for (const Result& result : collection.results) {
    found.nodes = add_counts(found.nodes, result.nodes);
    found.seconds += static_cast<double>(result.milliseconds) / 1000;
  }
  return found;
}

std::string format_proof(const Collection& collection) {
  ProofGraph graph(outline_of(collection), collection.results);
  const PositionBounds& proved = graph.node(graph.root()).proved;
  if (proved.lower < proved.upper) throw Error("the job is not solved yet, so it has no proof");
  return ProofWriter(graph).text();
}

}  // namespace othorro::jobs
