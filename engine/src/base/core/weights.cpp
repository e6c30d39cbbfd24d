#include "othorro/weights.hpp"

#include <algorithm>
#include <array>

#include "base/core/printable.hpp"
#include "othorro/error.hpp"
#include "othorro/limits.hpp"
#include "othorro/number.hpp"

namespace othorro {
namespace {

struct WeightedTerm {
  std::string_view name;
  int EvaluationWeights::*weight;
};

constexpr std::array<WeightedTerm, 3> weighted_terms{{{"mobility", &EvaluationWeights::mobility},
                                                      {"material", &EvaluationWeights::material},
                                                      {"frontier", &EvaluationWeights::frontier}}};

/// In lower case, with no space round it.
std::string read_name(std::string_view text) {
  std::string name = printable(text);
  for (char& letter : name) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return name;
}

/// The index in weighted_terms.
std::size_t read_term_name(std::string_view text) {
  const std::string name = read_name(text);
  for (std::size_t index = 0; index < weighted_terms.size(); ++index) {
    if (weighted_terms[index].name == name) return index;
  }
  throw Error("unknown term '" + printable(text) + "': expected mobility, material or frontier");
}

int read_weight(std::string_view text, const std::string& term) {
  const std::string number = printable(text);
  if (const auto weight = signed_number_in(number, -max_weight, max_weight)) return *weight;
  throw Error("the weight of " + term + " must be a whole number from " + std::to_string(-max_weight) + " to " +
              std::to_string(max_weight) + ", not '" + number + "'");
}

}  // namespace

EvaluationWeights parse_weights(std::string_view text) {
  EvaluationWeights weights{0, 0, 0};
  std::array<bool, weighted_terms.size()> given{};
  for (std::size_t first = 0, last = 0; first <= text.size(); first = last + 1) {
    last = std::min(text.find(',', first), text.size());
    const std::string_view field = text.substr(first, last - first);
    const std::size_t equals = field.find('=');
    if (equals == std::string_view::npos) {
      throw Error("expected TERM=WEIGHT, as in mobility=2,material=1, not '" + printable(field) + "'");
    }
    const std::size_t index = read_term_name(field.substr(0, equals));
    const std::string name(weighted_terms[index].name);
    if (given[index]) throw Error("the weight of " + name + " is given twice");
    given[index] = true;
    weights.*weighted_terms[index].weight = read_weight(field.substr(equals + 1), name);
  }
  return weights;
}

AnyEvaluation parse_evaluation(std::string_view text) {
  const std::string name = read_name(text);
  if (name == "learned") return UseLearned{};
  if (name.find("learned") != std::string::npos) throw Error("'learned' cannot be part of a sum");
  if (name.find('=') == std::string::npos) {
    throw Error("expected 'learned', or TERM=WEIGHT as in mobility=2,material=1, not '" + printable(text) + "'");
  }
  return parse_weights(text);
}

std::string to_string(const EvaluationWeights& weights) {
  std::string text;
  for (const auto& [name, weight] : weighted_terms) {
    text += (text.empty() ? "" : ",") + std::string(name) + '=' + std::to_string(weights.*weight);
  }
  return text;
}

}  // namespace othorro
