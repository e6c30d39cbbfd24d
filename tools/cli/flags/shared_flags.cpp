#include "flags/shared_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "othorro/cores.hpp"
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

constexpr std::string_view order_help =
    "For plain alpha-beta: list, reverse, evaluation, killer, history, random:SEED, best-first or worst-first";

MoveOrder order_named(const std::string& name) {
  return within("--order", [&] { return parse_move_order(name); });
}

}  // namespace

void declare_whole_board(Flags& flags, bool& whole_board) {
  flags.toggle("--whole-board", whole_board, "Never take the last plies of a sparse board to a smaller torus");
}

void declare_json(Flags& flags, bool& json) { flags.toggle("--json", json, "Print one JSON object a line"); }

void declare_backend(Flags& flags, EngineOptions& options) {
  flags.choice("--backend", options.backend, {{"bitboard", Backend::bitboard}, {"reference", Backend::reference}},
               "The fast engine (default), or the plain one");
}

Flag& declare_isa(Flags& flags, EngineOptions& options) {
  return flags.choice(
      "--isa", options.isa,
      {{"auto", std::nullopt}, {"portable", Isa::portable}, {"avx2", Isa::avx2}, {"avx512", Isa::avx512}},
      "The kernels (default: the best that the CPU has)");
}

void declare_isas(Flags& flags, std::vector<Isa>& isas) {
  flags.choice("--isa", isas,
               {{"auto", {}},
                {"portable", {Isa::portable}},
                {"avx2", {Isa::avx2}},
                {"avx512", {Isa::avx512}},
                {"all", supported_isas()}},
               "The kernels (default: the best that the CPU has)");
}

void declare_hash(Flags& flags, EngineOptions& options) {
  constexpr std::uint64_t largest = std::uint64_t{1} << 30;
  flags.number("--hash MIB", options.hash_mib, 0, largest, "The most that the table may take; 0 is no table");
}

void declare_threads(Flags& flags, int& threads) {
  threads = available_cores();
  flags.number("--threads N", threads, 1, max_threads, "Threads to use (default: the cores that are allowed)");
}

void declare_engine(Flags& flags, EngineOptions& options) {
  declare_backend(flags, options);
  declare_isa(flags, options);
  declare_threads(flags, options.threads);
  declare_hash(flags, options);
}

void declare_one_thread(Flags& flags) {
  flags.add("--threads N", "No effect: one thread is used, so that node counts repeat",
            [](const std::string& text) { parse_number("--threads", text, 1, max_threads); });
}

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
  flags.add("--order NAME", order_help, [&order](const std::string& name) { order = order_named(name); });
}

void declare_orders(Flags& flags, std::vector<MoveOrder>& orders) {
  flags.add("--order LIST", order_help, [&orders](const std::string& list) {
    orders.clear();
    std::istringstream names(list + ',');
    for (std::string name; std::getline(names, name, ',');) {
      if (std::count(orders.begin(), orders.end(), order_named(name)) == 0) orders.push_back(order_named(name));
    }
  });
}

void declare_eval(Flags& flags, const std::function<void(const AnyEvaluation&)>& take) {
  flags.add("--eval WEIGHTS", "A sum such as mobility=2,material=1,frontier=-1, or 'learned'",
            [take](const std::string& text) { within("--eval", [&] { take(parse_evaluation(text)); }); });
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
