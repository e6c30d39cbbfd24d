#include "verify/diagnosis.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include "othorro/notation.hpp"

namespace othorro::verify {
namespace {

constexpr std::size_t most_kept = 300;
constexpr std::size_t most_new_mistakes = 4;

std::size_t digest(const Answer& answer) {
  std::string text = answer.text;
  for (const Child& child : answer.children) text += board_string(*child.position);
  return std::hash<std::string>()(text);
}

/// Whether `variant` gives every answer, with its diagonals in some order.
bool accounts_for(Variant variant, const Diagnosis::Evidence& evidence, const MoveLister& listing,
                  const StopCheck& stop) {
  const auto gives_all = [&](const std::vector<Diagnosis::Testimony>& testimonies) {
    return std::all_of(testimonies.begin(), testimonies.end(), [&](const Diagnosis::Testimony& testimony) {
      if (stop && stop()) throw Interrupted();
      const std::optional<Answer> answer = variant_answer(variant, testimony.question, listing);
      return answer && digest(*answer) == testimony.digest;
    });
  };
  do {
    if (gives_all(evidence.wrong) && gives_all(evidence.right)) return true;
  } while (variant.mistakes[live_flips] && std::next_permutation(variant.diagonals.begin(), variant.diagonals.end()));
  return false;
}

Mistakes set_of(std::initializer_list<Mistake> mistakes) {
  Mistakes set;
  for (const Mistake mistake : mistakes) set.set(mistake);
  return set;
}

/// The sets of `suspects` to try, those that add the fewest to `known` first.
std::vector<Mistakes> combinations(Mistakes suspects, Mistakes known) {
  std::vector<Mistakes> sets;
  for (unsigned bits = 1; bits < 1U << mistake_count; ++bits) {
    const Mistakes set = bits;
    if ((set & ~suspects).none() && (set & ~known).count() <= most_new_mistakes) sets.push_back(set);
  }
  const auto rank = [&](Mistakes set) { return std::pair((set & ~known).count(), set.count()); };
  std::stable_sort(sets.begin(), sets.end(), [&](Mistakes a, Mistakes b) { return rank(a) < rank(b); });
  return sets;
}

}  // namespace

void Diagnosis::add(const Comparison& comparison) {
  if (!comparison.actual) return;
  Evidence& evidence = evidence_[comparison.question.check];
  std::vector<Testimony>& kept = comparison.is_wrong() ? evidence.wrong : evidence.right;
  if (kept.size() < most_kept) kept.push_back({comparison.question, digest(*comparison.actual)});
}

/// The mistakes that could change an answer of this kind.
Mistakes Diagnosis::suspects(Check check, Mistakes known) const {
  Mistakes of_moves =
      set_of({no_wrapping, no_rings, no_diagonal_rings, live_flips, rings_need_a_disc, flips_cancel, no_diagonals});
  // Some further kinds get few questions, which a wrong guess at the rules might fit by chance.
  if (!kind_of(check).is_standard && evidence_.contains(Check::moves)) of_moves &= known;
  const Mistakes of_mobility = of_moves | set_of({repeated_moves});
  const Mistakes of_passes = set_of({free_pass, pass_is_leaf});
  switch (check) {
    case Check::copy: return set_of({shared_rows});
    case Check::winner: return set_of({tie_to_white});
    case Check::moves: return of_moves;
    case Check::perft: return of_moves | of_passes;
    case Check::mobility:
    case Check::evaluation: return of_mobility;
    case Check::greedy: return of_mobility | set_of({last_of_equals});
    case Check::combat: return known[wrong_start] ? Mistakes() : of_mobility | set_of({last_of_equals});
    case Check::minmax:
    case Check::alpha_beta: return of_mobility | of_passes;
    case Check::minmax_for:
    case Check::alpha_beta_for: return of_mobility | of_passes | set_of({starts_from_player, ignores_player});
    default: return {};
  }
}

std::vector<Explanation> Diagnosis::explain(const MoveLister& listing, bool repeats_moves,
                                            const StopCheck& stop) const {
  Variant variant;
  if (repeats_moves) {
    variant.list_length = [&](const Position& position) {
      return static_cast<int>(listing(position).value_or(std::vector<Square>()).size());
    };
  }
  Mistakes known;
  std::vector<Explanation> explanations;
  const auto name = [&](Mistakes set) {
    for (int mistake = 0; mistake < mistake_count; ++mistake) {
      if (set[mistake] && !known[mistake]) explanations.push_back(explanation_of(static_cast<Mistake>(mistake)));
    }
    known |= set;
  };
  for (const auto& [check, evidence] : evidence_) {
    if (evidence.wrong.empty()) continue;
    if (check == Check::start) name(set_of({wrong_start}));
    for (const Mistakes set : combinations(suspects(check, known), known)) {
      variant.mistakes = set;
      if (!accounts_for(variant, evidence, listing, stop)) continue;
      name(set);
      break;
    }
  }
  return explanations;
}

}  // namespace othorro::verify
