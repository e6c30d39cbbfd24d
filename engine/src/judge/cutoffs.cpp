#include "judge/cutoffs.hpp"

#include <algorithm>
#include <tuple>

#include "quiz/shrink.hpp"

namespace othorro::verify {
namespace {

/// A chance is a cutoff that list order makes well above the leaves, where it shows even if the program evaluates every
/// child to sort them. No order knows the made-up values, so each takes about half of its chances.
constexpr int chances_for_a_verdict = 24;
/// Past these, looking on is a waste of time.
constexpr int chances_beyond_doubt = 200;

}  // namespace

bool CutoffCheck::is_settled() const {
  return std::all_of(kinds_.begin(), kinds_.end(), [](const auto& entry) {
    return entry.second.has_cut || entry.second.chances >= chances_beyond_doubt;
  });
}

CutoffCheck::Trace CutoffCheck::look_for_cutoffs(const Node& node, const std::map<std::int64_t, int>& ways,
                                                 const std::set<std::int64_t>& evaluated) {
  if (node.children.empty()) {
    if (!evaluated.contains(node.fingerprint)) return Trace::nothing;
    return ways.at(node.fingerprint) == 1 ? Trace::a_leaf_of_its_own : Trace::leaves_that_others_share;
  }
  std::set<Trace> traces;
  for (const Node& child : node.children) traces.insert(look_for_cutoffs(child, ways, evaluated));
  kinds_[node.maximises].has_cut |= traces.contains(Trace::a_leaf_of_its_own) && traces.contains(Trace::nothing);
  return *traces.rbegin();
}

void CutoffCheck::add_chances(Kind& kind, const Comparison& comparison, int chances) {
  const auto bulk = [](const Question& asked) {
    return std::tuple(asked.position.size() < smallest_clear_size, asked.depth, asked.position.size());
  };
  kind.chances += chances;
  if (chances > 0 && (!kind.smallest || bulk(comparison.question) < bulk(kind.smallest->question)))
    kind.smallest = comparison;
}

std::optional<CutoffFault> CutoffCheck::fault() const {
  for (const auto& [maximises, kind] : kinds_) {
    if (kind.has_cut || kind.chances < chances_for_a_verdict) continue;
    const std::string where = maximises ? " where it maximises" : " where it minimises";
    Comparison shown = kind.smallest.value();
    shown.expected.text = shown.actual.value().text + ", a cutoff" + where;
    shown.actual.value().text += ", never a cutoff" + where;
    return CutoffFault{kinds_.at(!maximises).has_cut ? prunes_one_kind : never_prunes, shown};
  }
  return std::nullopt;
}

}  // namespace othorro::verify
