// Whether another program's alpha-beta cuts off at both kinds of node, from the boards that it evaluated.
//
// No one set of leaves is right: that depends on the order of the moves, and on much else. But a search has certainly
// cut off at a node if it evaluated a leaf that only that node leads to, and none under one of the node's other moves:
//
//          min           evaluated: a
//         /   \          So the search came to this node,
//       max   max        and left out its second move.
//       / \   / \        Such signs are counted over the whole run.
//      a   b c   d
//
// The last ply is told apart. A search that tests its window at only one kind of node may still evaluate nothing below
// the other kind, but at the last ply the lack shows. One that sorts its moves may evaluate every leaf there, so it is
// excused.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "check/judge/made_up.hpp"
#include "check/judge/plain_search.hpp"
#include "check/questions/scorecard.hpp"

namespace othorro::verify {

struct CutoffFault {
  Mistake mistake;
  CheckedAnswer shown;
};

class CutoffCheck {
 public:
  /// Ignores all answers but those to alphabeta-with. `rules` are the program's, as PlainSearch takes them.
  template <class Rules>
  void add(const Rules& rules, const CheckedAnswer& checked, const std::set<std::int64_t>& evaluated) {
    const Question& question = checked.question;
    if (question.check != Check::alpha_beta_with || question.depth < 2 || question.depth > 4 || is_settled()) return;
    if (question.evaluation.spread < 10) return;  // With many ties, a test for equality alone would pass for pruning.
    std::map<std::int64_t, int> ways;
    const Node root = grow(rules, question, question.position, question.depth, ways);
    if (look_for_cutoffs(root, ways, evaluated) == Trace::nothing) return;  // It has another evaluation in mind.
    sorts_moves_ |=
        std::any_of(evaluated.begin(), evaluated.end(), [&](std::int64_t board) { return !ways.contains(board); });

    PlainSearch search(rules,
                       [&](const Position& leaf) { return zero_sum_value(question.evaluation, leaf.side(), leaf); });
    search.value(question.position, question.depth);
    add_chances(checked, search.cutoffs());
  }

  /// A small example, if the program hardly cut off at a kind of node where it had many chances to.
  [[nodiscard]] std::optional<CutoffFault> fault() const;

 private:
  /// Whether a node maximises, and whether it is at the last ply.
  using Place = std::pair<bool, bool>;

  struct Node {
    Place place;
    std::vector<Node> children{};
    std::int64_t fingerprint = 0;    // Of a leaf.
    std::int64_t after_a_pass = -1;  // Of a finished game, which may be evaluated for either turn.
  };

  /// What was evaluated under a node.
  enum class Trace : std::uint8_t { nothing, leaves_that_others_share, a_leaf_of_its_own };

  struct Evidence {
    int cutoffs = 0;
    int chances = 0;
    std::optional<CheckedAnswer> smallest{};

    [[nodiscard]] bool cuts_off() const;
  };

  /// Builds the whole tree, and counts in `ways` the paths to each leaf, by its fingerprint.
  template <class Rules>
  static Node grow(const Rules& rules, const Question& question, const Position& position, int depth,
                   std::map<std::int64_t, int>& ways) {
    Node node{{position.side() == question.player, depth == 1}};
    const auto add_child = [&](const Position& child) {
      node.children.push_back(grow(rules, question, child, depth - 1, ways));
    };
    if (depth > 0) {
      std::set<Square> played;  // A program may list a move twice.
      for (const Square move : rules.legal_moves(position)) {
        if (played.insert(position.wrap(move)).second) add_child(rules.play(position, move));
      }
      if (node.children.empty() && !rules.legal_moves(passed(position)).empty()) add_child(passed(position));
    }
    if (node.children.empty()) ++ways[node.fingerprint = leaf_fingerprint(question.evaluation, position)];
    if (node.children.empty() && depth > 0) {
      ways.try_emplace(node.after_a_pass = leaf_fingerprint(question.evaluation, passed(position)));
    }
    return node;
  }

  [[nodiscard]] bool is_settled() const;
  Trace look_for_cutoffs(const Node& node, const std::map<std::int64_t, int>& ways,
                         const std::set<std::int64_t>& evaluated);
  void add_chances(const CheckedAnswer& checked, const Cutoffs& cutoffs);

  bool sorts_moves_ = false;  // Whether it has evaluated a board that is no leaf.
  std::map<Place, Evidence> evidence_{
      {{false, false}, {}}, {{false, true}, {}}, {{true, false}, {}}, {{true, true}, {}}};
};

}  // namespace othorro::verify
