#include "flags/search_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "othorro/error.hpp"
#include "othorro/weights.hpp"
#include "othorro/words.hpp"

namespace othorro::cli {
namespace {

template <class Choice>
std::vector<std::pair<std::string, std::optional<Choice>>> by_name(const std::vector<Choice>& choices) {
  std::vector<std::pair<std::string, std::optional<Choice>>> named;
  named.reserve(choices.size());
  for (const Choice choice : choices) named.emplace_back(to_string(choice), choice);
  return named;
}

}  // namespace

void declare_algorithm(Flags& flags, std::optional<Algorithm>& algorithm, const std::vector<Algorithm>& choices,
                       std::string_view help) {
  flags.choice("--algorithm", algorithm, by_name(choices), help);
}

void declare_algorithms(Flags& flags, std::vector<Algorithm>& algorithms) {
  flags.add("--algorithms LIST", "Only some of minmax,alpha-beta,ordered", [&algorithms](const std::string& list) {
    std::istringstream names(list + ',');
    for (std::string name; std::getline(names, name, ',');) {
      const std::vector all{Algorithm::minmax, Algorithm::alpha_beta, Algorithm::ordered};
      const auto is_named = [&](Algorithm algorithm) {
        return to_string(algorithm) == text::lower(text::trimmed(name));
      };
      const auto found = std::find_if(all.begin(), all.end(), is_named);
      if (found == all.end())
        throw Error(fmt::format("--algorithms takes minmax, alpha-beta and ordered, not '{:.40}'", name));
      algorithms.push_back(*found);
    }
  });
}

void declare_order(Flags& flags, std::optional<MoveOrder>& order) {
  const std::vector orders = {MoveOrder::list, MoveOrder::reverse, MoveOrder::best_first, MoveOrder::worst_first};
  flags.choice("--order", order, by_name(orders), "The order in which plain alpha-beta tries moves");
}

void declare_eval(Flags& flags, const std::function<void(const AnyEvaluation&)>& take) {
  const auto read = [take](const std::string& text) {
    try {
      take(parse_evaluation(text));
    } catch (const Error& error) {
      throw Error(fmt::format("--eval: {}", error.what()));
    }
  };
  flags.add("--eval WEIGHTS", "A sum such as mobility=2,material=1,frontier=-1; or, except in compare, 'learned'",
            read);
}

void declare_eval(Flags& flags, SearchOptions& options) {
  declare_eval(flags, [&options](const AnyEvaluation& evaluation) { set_evaluation(options, evaluation); });
}

void apply_order(const std::optional<MoveOrder>& order, SearchOptions& options) {
  if (!order) return;
  const Algorithm algorithm = options.algorithm.value_or(Algorithm::alpha_beta);
  if (algorithm != Algorithm::alpha_beta) {
    throw Error(fmt::format("--order is for plain alpha-beta, not --algorithm {}", to_string(algorithm)));
  }
  options.algorithm = algorithm;
  options.order = *order;
}

}  // namespace othorro::cli
