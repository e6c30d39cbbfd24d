// Perft, the searches, the solver, compare and verify.
#include "bindings/module.hpp"
#include "bindings/options.hpp"
#include "othorro/notation.hpp"
#include "othorro/other_searches.hpp"
#include "report/comparisons.hpp"
#include "report/results.hpp"
#include "report/tree.hpp"
#include "report/verdict.hpp"

namespace othorro::python {
namespace {

using Seconds = std::chrono::duration<double>;

std::uint64_t perft(const Position& position, int depth, bool whole_board, const RawEngine& engine,
                    const Function& progress) {
  LongCall call(progress);
  const PerftOptions options{.stop = call.stop(), .on_progress = call.on_share(), .whole_board = whole_board};
  return call.run([&] { return Engine(engine_options(engine)).perft(position, depth, options); });
}

nb::object search(const Position& position, int depth, std::optional<double> seconds, bool all_moves,
                  const RawSearch& how, const RawEngine& raw_engine, const Function& progress) {
  LongCall call(progress);
  const Engine engine(engine_options(raw_engine));
  SearchOptions options = search_options(how);
  options.all_moves = all_moves;
  options.threads = engine.options().threads;
  options.stop = call.stop();
  options.on_progress = call.on_share();
  const auto run = [&] {
    if (seconds && depth > 0) return engine.search_for(position, Seconds(*seconds), options, depth);
    return engine.search(position, depth, options);
  };
  const SearchResult result = call.run(run, gil_for(options, options.threads));
  return json_to_python(search_as_json(result).set("moves", values_as_json(result.moves)));
}

nb::object search_selectively(const Position& position, int depth, std::optional<double> seconds, bool all_moves,
                              const RawEngine& engine, const Function& progress) {
  LongCall call(progress);
  SelectiveOptions options{.depth = depth, .lines = all_moves ? every_line : 1, .stop = call.stop()};
  if (seconds) options.time = Seconds(*seconds);
  if (const auto on_share = call.on_share()) {
    options.on_result = [=](const SelectiveResult& so_far) { on_share(static_cast<double>(so_far.depth) / depth); };
  }
  SelectiveResult result =
      call.run([&] { return Engine(engine_options(engine)).search_selectively(position, options); });
  if (!all_moves) result.moves.clear();
  return json_to_python(selective_as_json(result).set("moves", values_as_json(result.moves)));
}

nb::object solve(const Position& position, bool all_moves, bool any_best, bool first_best, std::optional<int> guess,
                 const RawEngine& engine, const Function& progress) {
  LongCall call(progress);
  const auto post = [&](const SolveProgress& now) {
    call.post(Json().set("lower", now.lower).set("upper", now.upper).set("nodes", now.nodes));
  };
  const SolveOptions options{.all_moves = all_moves,
                             .guess = guess,
                             .stop = call.stop(),
                             .on_progress = post,
                             .any_best = any_best,
                             .first_best = first_best};
  const Solution solution = call.run([&] { return Engine(engine_options(engine)).solve(position, options); });
  return json_to_python(solution_as_json(solution).set("moves", values_as_json(solution.moves)));
}

/// As JSON, as text and for Graphviz.
std::tuple<std::string, std::string, std::string> tree(const Position& position, int depth, const RawSearch& how,
                                                       const RawEngine& engine) {
  LongCall call;
  SearchOptions options = search_options(how);
  options.stop = call.stop();
  const auto grow = [&] {
    const SearchTree grown = search_tree(Engine(engine_options(engine)), position, depth, options);
    return std::tuple(tree_as_json(grown).text(), tree_as_text(position, options, grown, unpainted),
                      tree_as_dot(position, options, grown));
  };
  return call.run(grow, gil_for(options, 1));
}

/// The depths, the orders, the algorithms, the backend, the limit, and the command of another program.
using RawComparison = std::tuple<std::vector<int>, std::vector<std::string>, std::vector<std::string>,
                                 std::optional<std::string>, std::optional<double>, std::optional<std::string>>;

/// The rows, and the index and the depth of each position on which the searches disagree.
nb::object compare(const std::vector<Position>& positions, const RawComparison& raw, bool summary, bool minimal,
                   bool parts, const RawSearch& how, const RawEngine& engine, const Function& progress) {
  LongCall call(progress);
  const auto& [depths, orders, algorithms, backend, limit, command] = raw;
  const SearchOptions chosen = search_options(how);
  ComparisonOptions options{.depths = depths,
                            .orders = {},
                            .engine = engine_options(engine),
                            .limit_seconds = limit,
                            .minimal_tree = minimal,
                            .parts = parts,
                            .stop = call.stop()};
  if (chosen.learned) options.evaluation = UseLearned{};
  if (chosen.weights) options.evaluation = *chosen.weights;
  if (chosen.evaluation) options.evaluation = chosen.evaluation;
  if (chosen.batch_evaluation) options.evaluation = chosen.batch_evaluation;
  for (const std::string& name : orders) options.orders.push_back(parse_move_order(name));
  for (const std::string& name : algorithms) options.algorithms.push_back(algorithm_named(name));
  if (backend) options.backend = named("backend", *backend, {Backend::bitboard, Backend::reference});
  if (command) options.other = searches_of_program(*command, options.stop);

  const auto on_share = call.on_share();
  const auto all = static_cast<double>(positions.size() * options.depths.size() * options.orders.size());
  double done = 0;
  Json rows = Json::array(), disagreements = Json::array();
  const auto take = [&](const std::vector<Comparison>& set) {
    for (const Comparison& comparison : set) {
      const ComparisonSetting setting{positions[comparison.place], options, static_cast<int>(comparison.place) + 1};
      if (comparison.agree == false) disagreements.append(std::vector{setting.number - 1, comparison.depth});
      if (summary && &comparison != &set.front()) continue;
      for (const Json& row : summary ? summary_as_rows(setting, set, true) : comparison_as_rows(setting, comparison))
        rows.append(row);
    }
    if (on_share) on_share((done += static_cast<double>(set.size())) / all);
  };
  const auto run = [&] {
    compare_searches(positions, options, take);
    return Json::array().append(rows).append(disagreements);
  };
  return json_to_python(call.run(run, command ? Gil::released : gil_for(chosen, options.engine.threads)));
}

nb::object verify(const std::optional<std::string>& against, const std::vector<int>& sizes,
                  std::optional<int> positions, std::uint64_t seed, bool flat, double timeout,
                  const RawEngine& raw_engine, const Function& progress) {
  LongCall call(progress);
  const EngineOptions engine = engine_options(raw_engine);
  VerifyOptions options{sizes, positions, seed, call.stop(), call.on_share()};
  if (engine.isa) options.isas = {*engine.isa};
  options.flat = flat;
  options.threads = engine.threads;
  options.timeout = Seconds(timeout);
  const VerifyReport report =
      call.run([&] { return against ? verify_program(*against, options) : verify_bitboards(options); });
  return json_to_python(verdict_as_json(report, options, against.has_value()));
}

}  // namespace

void bind_analysis(nb::module_& module) {
  module.def("perft", perft).def("search", search).def("search_selectively", search_selectively).def("solve", solve);
  module.def("tree", tree).def("compare", compare).def("verify", verify);
}

}  // namespace othorro::python
