// Whether another program's alpha-beta cuts off at both kinds of node, from the boards that it evaluated.
//
// No one set of leaves is right: that depends on the order of the moves, and on much else. But a search has certainly
// cut off at a node if it evaluated a leaf that only that node leads to, and none under one of the node's other moves:
//
//          min           evaluated: a
//         /   \          So the search came to this node,
//       max   max        and left out its second move.
//       / \   / \        One such sign clears a kind of node for the whole run.
//      a   b c   d
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "judge/made_up.hpp"
#include "judge/plain_search.hpp"
#include "quiz/scorecard.hpp"

namespace othorro::verify {

struct CutoffFault {
  Mistake mistake;
  Comparison shown;
};

class CutoffCheck {
 public:
  /// Any answer. `rules` are the program's, as PlainSearch takes them.
  template <class Rules>
  void add(const Rules& rules, const Comparison& comparison, const std::set<std::int64_t>& evaluated) {
    const Question& question = comparison.question;
    if (question.check != Check::alpha_beta_with || question.depth < 2 || is_settled()) return;
    std::map<std::int64_t, int> ways;
    const Node root = grow(rules, question, question.position, question.depth, ways);
    look_for_cutoffs(root, ways, evaluated);

    PlainSearch search(rules,
                       [&](const Position& leaf) { return zero_sum_value(question.evaluation, leaf.side(), leaf); });
    search.value(question.position, question.depth);
    add_chances(kinds_[true], comparison, search.deep_cutoffs(question.player));
    add_chances(kinds_[false], comparison, search.deep_cutoffs(opponent(question.player)));
  }

  /// If it never cut off at a kind of node where it had many chances to, a small one of those.
  [[nodiscard]] std::optional<CutoffFault> fault() const;

 private:
  struct Node {
    bool maximises = false;
    std::vector<Node> children{};
    std::int64_t fingerprint = 0;  // Of a leaf.
  };

  /// What was evaluated under a node.
  enum class Trace : std::uint8_t { nothing, leaves_that_others_share, a_leaf_of_its_own };

  struct Kind {
    bool has_cut = false;
    int chances = 0;
    std::optional<Comparison> smallest{};
  };

  /// Counts the `ways` to each leaf.
  template <class Rules>
  static Node grow(const Rules& rules, const Question& question, const Position& position, int depth,
                   std::map<std::int64_t, int>& ways) {
    Node node{position.side() == question.player};
    const auto add_child = [&](const Position& child) {
      node.children.push_back(grow(rules, question, child, depth - 1, ways));
    };
    if (depth > 0) {
      for (const Square move : rules.legal_moves(position)) add_child(rules.play(position, move));
      if (node.children.empty() && !rules.legal_moves(passed(position)).empty()) add_child(passed(position));
    }
    if (node.children.empty()) ++ways[node.fingerprint = leaf_fingerprint(question.evaluation, position)];
    return node;
  }

  [[nodiscard]] bool is_settled() const;
  Trace look_for_cutoffs(const Node& node, const std::map<std::int64_t, int>& ways,
                         const std::set<std::int64_t>& evaluated);
  static void add_chances(Kind& kind, const Comparison& comparison, int chances);

  std::map<bool, Kind> kinds_{{false, {}}, {true, {}}};  // By whether the node maximises.
};

}  // namespace othorro::verify
