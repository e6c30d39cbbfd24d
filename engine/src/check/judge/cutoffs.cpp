#include "check/judge/cutoffs.hpp"

#include <algorithm>

#include "check/questions/shrink.hpp"

namespace othorro::verify {
namespace {

constexpr int chances_for_a_verdict = 24;

}  // namespace

/// A chance is a cutoff that a search in list order makes. Values are random, so any order makes about as many.
bool CutoffCheck::Evidence::cuts_off() const { return 6 * cutoffs > chances; }

bool CutoffCheck::is_settled() const {
  return std::all_of(evidence_.begin(), evidence_.end(), [](const auto& entry) {
    return entry.second.chances >= (entry.second.cuts_off() ? 1 : 8) * chances_for_a_verdict;
  });
}

CutoffCheck::Trace CutoffCheck::look_for_cutoffs(const Node& node, const std::map<std::int64_t, int>& ways,
                                                 const std::set<std::int64_t>& evaluated) {
  if (node.children.empty()) {
    if (!evaluated.contains(node.fingerprint) && !evaluated.contains(node.after_a_pass)) return Trace::nothing;
    return ways.at(node.fingerprint) == 1 ? Trace::a_leaf_of_its_own : Trace::leaves_that_others_share;
  }
  std::set<Trace> traces;
  for (const Node& child : node.children) traces.insert(look_for_cutoffs(child, ways, evaluated));
  if (traces.contains(Trace::a_leaf_of_its_own) && traces.contains(Trace::nothing)) ++evidence_[node.place].cutoffs;
  return *traces.rbegin();
}

void CutoffCheck::add_chances(const CheckedAnswer& checked, const Cutoffs& cutoffs) {
  for (const auto& [where, count] : cutoffs) {
    Evidence& evidence = evidence_[{where.first == checked.question.player, where.second}];
    evidence.chances += count;
    if (!evidence.smallest || bulk(checked.question) < bulk(evidence.smallest->question)) evidence.smallest = checked;
  }
}

std::optional<CutoffFault> CutoffCheck::fault() const {
  const auto has_cut = [&](bool maximises, bool at_last_ply) {
    return evidence_.at({maximises, at_last_ply}).cuts_off();
  };
  for (const auto& [place, evidence] : evidence_) {
    const auto [maximises, at_last_ply] = place;
    const bool has_excuse = at_last_ply ? sorts_moves_ || !has_cut(!maximises, true) : has_cut(maximises, true);
    if (evidence.cuts_off() || evidence.chances < chances_for_a_verdict || has_excuse) continue;

    const std::string where = maximises ? " where it maximises" : " where it minimises";
    CheckedAnswer shown = evidence.smallest.value();
    shown.expected.text = shown.actual.value().text + ", cutoffs" + where;
    shown.actual.value().text += ", next to no cutoff" + where;
    return CutoffFault{has_cut(!maximises, false) || has_cut(!maximises, true) ? prunes_one_kind : never_prunes, shown};
  }
  return std::nullopt;
}

}  // namespace othorro::verify
