#include "check/judge/diagnosis.hpp"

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

Mistakes mistakes_of_moves() {
  return set_of({no_wrapping, no_rings, no_diagonal_rings, live_flips, rings_need_a_disc, flips_cancel, no_diagonals});
}

/// The mistakes in the functions that all others call. A program makes them in every kind of answer, or in none.
Mistakes shared_mistakes() { return mistakes_of_moves() | set_of({repeated_moves}); }

/// The mistakes that could change an answer of this kind.
Mistakes suspects_of(Check check) {
  const Mistakes of_passes = set_of({free_pass, pass_is_leaf});
  const Mistakes of_evaluations = set_of({ignores_evaluation, evaluates_for_wrong_turn});
  switch (check) {
    case Check::copy: return set_of({shared_rows});
    case Check::winner: return set_of({tie_to_white});
    case Check::list:
    case Check::play:
    case Check::moves: return mistakes_of_moves();
    case Check::perft: return mistakes_of_moves() | of_passes;
    case Check::mobility:
    case Check::evaluation: return shared_mistakes();
    case Check::greedy: return shared_mistakes() | set_of({last_of_equals});
    case Check::greedy_with: return suspects_of(Check::greedy) | of_evaluations;
    case Check::combat: return suspects_of(Check::greedy) | set_of({one_pass_ends_combat});
    case Check::combat_with: return suspects_of(Check::combat) | of_evaluations | set_of({swaps_evaluations});
    case Check::minmax:
    case Check::alpha_beta: return shared_mistakes() | of_passes;
    case Check::minmax_for:
    case Check::alpha_beta_for: return shared_mistakes() | of_passes | set_of({starts_from_player, ignores_player});
    case Check::minmax_with:
    case Check::alpha_beta_with: return suspects_of(Check::minmax_for) | of_evaluations;
    default: return {};
  }
}

/// The sets of `suspects` to try, those that add the fewest to `known` first.
std::vector<Mistakes> combinations(Mistakes suspects, Mistakes known) {
  std::vector<Mistakes> sets;
  const unsigned long all = suspects.to_ulong();
  unsigned long subset = 0;
  do {
    if ((Mistakes(subset) & ~known).count() <= most_new_mistakes) sets.emplace_back(subset);
    subset = (subset - all) & all;  // The next in order: the carry-rippler trick.
  } while (subset != 0);
  const auto rank = [&](Mistakes set) { return std::pair((set & ~known).count(), set.count()); };
  std::stable_sort(sets.begin(), sets.end(), [&](Mistakes a, Mistakes b) { return rank(a) < rank(b); });
  return sets;
}

}  // namespace

void Diagnosis::add(const CheckedAnswer& checked) {
  if (!checked.actual) return;
  Evidence& evidence = evidence_[checked.question.check];
  std::vector<Testimony>& kept = checked.is_wrong() ? evidence.wrong : evidence.right;
  if (kept.size() < most_kept) kept.push_back({checked.question, digest(*checked.actual)});
}

std::optional<Mistakes> Diagnosis::complete(const Variant& shared, const MoveLister& listing,
                                            const StopCheck& stop) const {
  Mistakes known = shared.mistakes;
  for (const auto& entry : evidence_) {
    const Check check = entry.first;
    const Evidence& evidence = entry.second;
    if (check == Check::start) known[wrong_start] = !evidence.wrong.empty();
    if (known[wrong_start] && (check == Check::start || check == Check::combat || check == Check::combat_with))
      continue;

    const auto fits = [&](Mistakes own) {
      Variant variant = shared;
      variant.mistakes = (shared.mistakes & suspects_of(check)) | own;
      return variant.mistakes.none() ? evidence.wrong.empty() : accounts_for(variant, evidence, listing, stop);
    };
    const std::vector<Mistakes> sets = combinations(suspects_of(check) & ~shared_mistakes(), known);
    // A kind without a wrong answer shows no mistake of its own.
    const auto last = evidence.wrong.empty() ? sets.begin() + 1 : sets.end();
    const auto found = std::find_if(sets.begin(), last, fits);
    if (found == last) return std::nullopt;
    known |= *found;
  }
  return known;
}

std::optional<std::vector<Explanation>> Diagnosis::explain(const MoveLister& listing, bool repeats_moves,
                                                           const StopCheck& stop) const {
  Variant variant;
  if (repeats_moves) {
    variant.list_length = [&](const Position& position) {
      return static_cast<int>(listing(position).value_or(std::vector<Square>()).size());
    };
  }
  for (const Mistakes shared : combinations(shared_mistakes(), {})) {
    variant.mistakes = shared;
    const std::optional<Mistakes> all = complete(variant, listing, stop);
    if (!all) continue;
    std::vector<Explanation> explanations;
    for (int mistake = 0; mistake < mistake_count; ++mistake) {
      if ((*all)[mistake]) explanations.push_back(explanation_of(static_cast<Mistake>(mistake)));
    }
    return explanations;
  }
  return std::nullopt;
}

}  // namespace othorro::verify
