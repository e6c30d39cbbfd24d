// Evaluations that no solution can know beforehand, and that depend on all three of their arguments.
//
// Each value is a hash. So a function that passes any wrong argument to `eval`, or calls another evaluation instead,
// gets another value. docs/judge.md defines them, and the adapters have them too.
#pragma once

#include <cstdint>
#include <string_view>

#include "check/judge/plain_search.hpp"
#include "check/questions/question.hpp"
#include "othorro/notation.hpp"

namespace othorro::verify {

/// The seed and the text's bytes as the digits of a number in base 256, squared, modulo a prime.
inline std::int64_t hash_of(const MadeUp& evaluation, std::string_view text) {
  constexpr std::int64_t prime = 1'000'000'007;
  std::int64_t hash = evaluation.seed;
  for (const char byte : text) hash = (hash * 256 + byte) % prime;
  return hash * hash % prime;
}

inline int value_of_hash(const MadeUp& evaluation, std::int64_t hash) {
  return static_cast<int>(hash % evaluation.spread) - evaluation.spread / 2;
}

/// For `joue`: what a position is worth to one player says nothing of what it is worth to the other.
inline int unrelated_value(const MadeUp& evaluation, Side player, const Position& position) {
  const std::string text = to_string(player) + board_string(position) + to_string(position.side());
  return value_of_hash(evaluation, hash_of(evaluation, text));
}

inline std::int64_t leaf_fingerprint(const MadeUp& evaluation, const Position& position) {
  return hash_of(evaluation, board_string(position) + to_string(position.side()));
}

/// For the searches: what Black gains, White loses. Negamax counts on that.
inline int zero_sum_value(const MadeUp& evaluation, Side player, const Position& position) {
  return (player == Side::black ? 1 : -1) * value_of_hash(evaluation, leaf_fingerprint(evaluation, position));
}

/// The answers that are right for Check::minmax_with or Check::alpha_beta_with under those rules, the usual one first.
template <class Rules>
std::vector<Answer> fair_values(const Rules& rules, const Question& question) {
  const auto leaf_value = [&](const Position& leaf) { return zero_sum_value(question.evaluation, leaf.side(), leaf); };
  std::vector<Answer> answers;
  for (const int passes : closing_passes) {
    const int value = PlainSearch(rules, leaf_value, passes).value(question.position, question.depth);
    answers.push_back({std::to_string(question.player == question.position.side() ? value : -value)});
  }
  return answers;
}

}  // namespace othorro::verify
