#include "jobs/units/planner.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>
#include <utility>

#include "base/runtime/pacer.hpp"
#include "othorro/rules.hpp"
#include "search/solve/prospects.hpp"

namespace othorro::jobs {
namespace {

constexpr double hopeless = std::numeric_limits<double>::infinity();

/// Estimating the proof sizes of a large level takes minutes. If the leaves have more empty squares than this, each
/// takes hours however well it is chosen, so the planner estimates only the levels that have few parents.
constexpr int most_solvable_empties = 28;
constexpr std::size_t few_parents = 8;

/// A cheap substitute for proof_size(), from the number of moves alone.
double rough_size(const ProofNode& node) {
  return std::pow(1.0 + static_cast<double>(rules::legal_moves(node.proved.position).size()), 2);
}

struct Offer {
  ProofNode* child;
  double cost;
  std::vector<std::size_t> parents{};
};

/// Greedy weighted set cover: takes the offer with the least cost for each parent that it serves, until parent i has
/// wanted[i] children. The children are returned in the order of the offers, which keeps similar positions together.
std::vector<ProofNode*> cover(const std::vector<Offer>& offers, std::vector<int> wanted) {
  const auto price = [&](const Offer& offer) {
    const auto served = std::count_if(offer.parents.begin(), offer.parents.end(),
                                      [&](std::size_t parent) { return wanted[parent] > 0; });
    return served == 0 ? hopeless : offer.cost / static_cast<double>(served);
  };
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (std::size_t at = 0; at < offers.size(); ++at) queue.emplace(price(offers[at]), at);

  std::vector<ProofNode*> taken(offers.size());
  while (!queue.empty() && queue.top().first != hopeless) {
    const auto [listed, at] = queue.top();
    queue.pop();
    if (const double now = price(offers[at]); now > listed) {
      queue.emplace(now, at);  // Prices only rise, so each is brought up to date only when its turn comes.
      continue;
    }
    taken[at] = offers[at].child;
    for (const std::size_t parent : offers[at].parents) --wanted[parent];
  }
  std::erase(taken, nullptr);
  return taken;
}

}  // namespace

Planner::Planner(const Engine& engine, ProofGraph& graph, const std::vector<PositionBounds>& asked, Effort effort,
                 StopCheck stop)
    : engine_(engine), graph_(graph), effort_(effort), stop_(std::move(stop)) {
  for (const PositionBounds& wanted : asked) asked_.insert(&graph.node(wanted.position));
}

std::vector<PositionBounds> Planner::plan(int guess) {
  // A new step may reach a finished game or a known position, and so change what is needed. Repeat until none is new.
  for (std::size_t steps = 0; steps != graph_.steps().size();) {
    steps = graph_.steps().size();
    to_prove_.clear();
    places_.clear();
    graph_.back_up();
    for (auto [top, needed] : halves(guess)) {
      shares_.clear();
      for (Level level{top}; !level.empty(); needed = needed.for_children()) level = next_level(level, needed);
    }
  }
  return to_prove_;
}

/// Each large level is sampled by a run of neighbouring positions, since those share most of their transpositions.
Planner::Effort Planner::rehearse(const Engine& engine, const Outline& outline, int guess, const StopCheck& stop) {
  constexpr std::size_t sample_size = 400;
  constexpr double error = 2;  // The factor by which a sample may miss the whole.
  ProofGraph graph(outline, {});
  if (graph.is_solved()) return Effort::rough;
  Planner planner(engine, graph, {}, Effort::rough, stop);
  double bytes = 0;
  double steps = 0;
  for (auto [top, needed] : planner.halves(guess)) {
    planner.shares_.clear();
    double weight = 1;
    for (Level level{top}; !level.empty(); needed = needed.for_children()) {
      if (level.size() > sample_size) {
        weight *= static_cast<double>(level.size()) / sample_size;
        level.erase(level.begin(), level.begin() + (level.size() - sample_size) / 2);
        level.resize(sample_size);
      }
      const std::size_t bytes_before = graph.bytes();
      const std::size_t steps_before = graph.steps().size();
      level = planner.next_level(level, needed);
      bytes += weight * static_cast<double>(graph.bytes() - bytes_before);
      steps += weight * static_cast<double>(graph.steps().size() - steps_before);
      planner.require_room(bytes / error, steps / error);
    }
  }
  return planner.outgrown_limit(bytes * error, steps * error) ? Effort::rough : Effort::careful;
}

std::array<Planner::Half, 2> Planner::halves(int guess) {
  const Position& root = graph_.root();
  ProofNode& top = graph_.node(root);
  const int score = std::clamp(guess, top.proved.lower, top.proved.upper);
  // The root cannot choose its cheapest move, since the solve must find the first best one.
  ProofNode& first = graph_.node(rules::play(root, graph_.first_candidate(root, score).value()));
  return {{{&first, {-score, false}}, {&top, {score, false}}}};
}

Planner::Level Planner::next_level(const Level& level, NeededBound needed) {
  Level steps;
  for (ProofNode* node : level) {
    throw_if_stopped(stop_);
    if (const double share = share_left(*node, needed); share == 0 || share == hopeless) continue;
    if (graph_.is_leaf(node->proved.position)) {
      ask_of_leaf(*node, needed);
      continue;
    }
    graph_.expand(*node);
    steps.push_back(node);
    require_room(static_cast<double>(graph_.bytes()), static_cast<double>(graph_.steps().size()));
  }
  return needed.at_least ? cheapest_children(steps, needed.for_children()) : all_children(steps);
}

std::optional<std::string> Planner::outgrown_limit(double bytes, double steps) const {
  const std::size_t mib = std::max(engine_.options().hash_mib.value_or(0), default_hash_mib);
  if (2 * steps * static_cast<double>(graph_.root().cells().size()) > max_unit_bytes)
    return "the 32 MiB that a unit has for it";
  if (bytes > static_cast<double>(mib << 20)) return std::to_string(mib) + " MiB";
  return std::nullopt;
}

void Planner::require_room(double bytes, double steps) const {
  if (const auto limit = outgrown_limit(bytes, steps))
    throw Error("the top of the proof outgrows " + *limit + ": give a smaller --at");
}

/// If a leaf has a result already, it is now asked for its exact score, so that it need never be asked a third time.
void Planner::ask_of_leaf(const ProofNode& leaf, NeededBound needed) {
  const auto [place, is_new] = places_.try_emplace(&leaf, to_prove_.size());
  if (is_new) to_prove_.push_back(any_score(leaf.proved.position));
  PositionBounds& wanted = to_prove_[place->second];
  needed.add_to(wanted);
  if (leaf.has_result) wanted.lower = wanted.upper = needed.bound;
}

Planner::Level Planner::all_children(const Level& parents) {
  Level children;
  std::unordered_set<const ProofNode*> seen;
  for (const ProofNode* parent : parents) {
    for (ProofNode* child : parent->children) {
      if (seen.insert(child).second) children.push_back(child);
    }
  }
  return children;
}

/// `needed` is for the children. A parent tries as many moves at once as have failed, to keep the splits few.
Planner::Level Planner::cheapest_children(const Level& parents, NeededBound needed) {
  std::vector<Offer> offers;
  std::unordered_map<const ProofNode*, std::size_t> indices;
  std::vector<int> wanted;
  const bool measures =
      effort_ == Effort::careful && (graph_.leaf_empties() <= most_solvable_empties || parents.size() <= few_parents);
  for (const ProofNode* parent : parents) {
    const auto count_with = [&](double share) {
      return std::count_if(parent->children.begin(), parent->children.end(),
                           [&](auto* child) { return share_left(*child, needed) == share; });
    };
    if (count_with(0) > 0) continue;
    for (ProofNode* child : parent->children) {
      const double share = share_left(*child, needed);
      if (share == hopeless) continue;
      const auto [place, is_new] = indices.try_emplace(child, offers.size());
      if (is_new) offers.push_back({child, share * (measures ? proof_size(*child) : rough_size(*child))});
      offers[place->second].parents.push_back(wanted.size());
    }
    wanted.push_back(std::max(1, static_cast<int>(count_with(hopeless))));
  }
  return cover(offers, std::move(wanted));
}

/// The fraction of the needed bound's proof that has not been asked for yet, or `hopeless` if the bound is refuted.
/// Costs are scaled by it, so that a later split prefers the lines that have been worked on.
double Planner::share_left(const ProofNode& node, NeededBound needed) {
  if (needed.is_refuted(node.proved)) return hopeless;
  if (needed.is_met(node.proved) || asked_.contains(&node)) return 0;
  if (node.children.empty()) return 1;
  if (const auto known = shares_.find(&node); known != shares_.end()) return known->second;
  double least = hopeless;
  double sum = 0;
  for (const ProofNode* child : node.children) {
    const double share = share_left(*child, needed.for_children());
    least = std::min(least, share);
    sum += share;
  }
  return shares_[&node] = needed.at_least ? least : sum / static_cast<double>(node.children.size());
}

double Planner::proof_size(const ProofNode& node) {
  const auto [size, is_new] = sizes_.try_emplace(&node);
  if (is_new) {
    throw_if_stopped(stop_);
    size->second = estimate_proof_size(engine_.isa(), node.proved.position, stop_);
  }
  return size->second;
}

}  // namespace othorro::jobs
