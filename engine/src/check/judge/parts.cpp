#include "check/judge/parts.hpp"

#include "check/questions/kinds.hpp"

namespace othorro::verify {
namespace {

/// A program's functions need not be antisymmetric, as the right ones are, so both sides are asked.
void add_for_both_sides(std::vector<Subquestion>& parts, Check check, const Position& position,
                        std::optional<Move> move = {}) {
  parts.push_back({{position, check}, move});
  parts.push_back({{passed(position), check}, move});
}

void add_terms(std::vector<Subquestion>& parts, const Position& position, std::optional<Move> move = {}) {
  for (const Check check : {Check::moves, Check::mobility, Check::material}) {
    add_for_both_sides(parts, check, position, move);
  }
}

/// The same question one ply on. A search's children are valued for the player at its root, if that can be asked.
void add_children(std::vector<Subquestion>& parts, const Question& question, const Engine& engine) {
  for (const Move move : engine.turns(question.position)) {
    Question child = question;
    child.position = engine.play(question.position, move);
    --child.depth;
    parts.push_back({child, move});
    if (question.check != Check::minmax && question.check != Check::alpha_beta) continue;
    child.check = question.check == Check::minmax ? Check::minmax_for : Check::alpha_beta_for;
    child.player = question.position.side();
    parts.push_back({child, move});
  }
}

}  // namespace

std::vector<Subquestion> parts_of(const Question& question, const MoveLister& listing) {
  const Engine engine(reference_options);
  const Position& position = question.position;
  const Check check = question.check;
  std::vector<Subquestion> parts;
  if (check == Check::winner) add_for_both_sides(parts, Check::material, position);
  if (check == Check::mobility || check == Check::perft) add_for_both_sides(parts, Check::moves, position);
  if (gives_evaluation(check) && check != Check::combat_with) add_for_both_sides(parts, Check::moves, position);
  const bool searches_with_evalue = is_search(check) && !gives_evaluation(check);
  if (check == Check::evaluation || searches_with_evalue) add_terms(parts, position);
  if (searches_with_evalue) add_for_both_sides(parts, Check::evaluation, position);
  if (question.depth > 0) add_children(parts, question, engine);
  if (check == Check::greedy) {
    parts.push_back({{position, Check::moves}});
    for (const Square move : engine.legal_moves(position)) {
      const Position after = engine.play(position, move);
      add_terms(parts, after, move);
      add_for_both_sides(parts, Check::evaluation, after, move);
    }
  }
  if (check == Check::combat || check == Check::combat_with) {
    parts.push_back({{position, Check::start}});
    for (const Position& turn : greedy_game(question, listing)) parts.push_back({turn_of(question, turn)});
  }
  return parts;
}

}  // namespace othorro::verify
