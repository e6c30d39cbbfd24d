#include "verify/diagnosis.hpp"

#include <algorithm>
#include <optional>

#include "othorro/notation.hpp"

namespace othorro::verify {
namespace {

constexpr std::size_t most_kept = 300;
constexpr std::size_t most_mistakes = 4;

Explanation explanation(Mistake mistake) {
  switch (mistake) {
    case no_wrapping: return {"no wrapping", "Runs stop at the edge, but the board is a torus", false};
    case no_rings: return {"no rings", "A disc that completes a line of opposing discs must flip them all", false};
    case no_diagonal_rings:
      return {"no diagonal rings", "Only rows and columns are taken as rings; Othorro takes both diagonals too", true};
    case live_flips:
      return {"flips made on the live board",
              "One direction sees the flips of another; Othorro decides them all on the board before the move", true};
    case free_pass:
      return {"a pass that does not use a ply", "The depth stays the same after a pass; Othorro lowers it", true};
    case repeated_moves:
      return {"repeated moves counted in mobility", "A move that is listed twice counts twice; Othorro counts it once",
              true};
    case pass_is_leaf:
      return {"a pass that ends the search", "When only one side has no move, the game goes on", false};
    case rings_need_a_disc:
      return {"a mover that needs a disc", "A player with no disc on the board can still close a ring", false};
    case flips_cancel:
      return {"a disc flipped twice", "A disc that two directions reach is turned back, but must change colour", false};
    default: return {"no diagonal moves", "Discs flip in eight directions, not four", false};
  }
}

std::size_t digest(const Answer& answer) {
  std::string text = answer.text;
  for (const Child& child : answer.children) text += board_string(*child.position);
  return std::hash<std::string>()(text);
}

Answer ask_variant(const Variant& variant, const Question& question) {
  const Position& position = question.position;
  if (question.check != Check::moves) return {std::to_string(variant.value(position, question.depth))};
  return list_moves(question, variant.legal_moves(position), [&](Square move) { return variant.play(position, move); });
}

/// Whether `variant` gives every answer, with its diagonals in some order.
bool accounts_for(Variant variant, const Diagnosis::Evidence& evidence, const StopCheck& stop) {
  const auto gives_all = [&](const std::vector<Diagnosis::Testimony>& testimonies) {
    return std::all_of(testimonies.begin(), testimonies.end(), [&](const Diagnosis::Testimony& testimony) {
      if (stop && stop()) throw Interrupted();
      return digest(ask_variant(variant, testimony.question)) == testimony.digest;
    });
  };
  do {
    if (gives_all(evidence.wrong) && gives_all(evidence.right)) return true;
  } while (variant.mistakes[live_flips] && std::next_permutation(variant.diagonals.begin(), variant.diagonals.end()));
  return false;
}

/// The sets of mistakes to try, those that add the fewest to `known` first.
std::vector<Mistakes> suspects(Check check, Mistakes known) {
  Mistakes of_search;
  of_search.set(free_pass).set(repeated_moves).set(pass_is_leaf);
  std::vector<Mistakes> sets;
  for (unsigned bits = 1; bits < 1U << mistake_count; ++bits) {
    const Mistakes set = bits;
    if (set.count() <= most_mistakes && (check != Check::moves || (set & of_search).none())) sets.push_back(set);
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

std::vector<Explanation> Diagnosis::explain(const std::function<int(const Position&)>& list_length,
                                            const StopCheck& stop) const {
  Mistakes known;
  std::vector<Explanation> explanations;
  for (const auto& [check, evidence] : evidence_) {
    if (evidence.wrong.empty()) continue;
    for (const Mistakes set : suspects(check, known)) {
      if (!accounts_for({.mistakes = set, .list_length = list_length}, evidence, stop)) continue;
      for (int mistake = 0; mistake < mistake_count; ++mistake) {
        if (set[mistake] && !known[mistake]) explanations.push_back(explanation(static_cast<Mistake>(mistake)));
      }
      known |= set;
      break;
    }
  }
  return explanations;
}

}  // namespace othorro::verify
