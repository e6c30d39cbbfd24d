// Perft, the searches, the solver, compare and verify.
#include "bindings/module.hpp"
#include "bindings/options.hpp"
#include "othorro/notation.hpp"
#include "report/results.hpp"
#include "report/tree.hpp"
#include "report/verdict.hpp"

namespace othorro::python {
namespace {

using Seconds = std::chrono::duration<double>;

std::uint64_t perft(const RawPosition& raw, int depth, bool whole_board, const RawEngine& engine,
                    const Function& progress) {
  LongCall call(progress);
  const PerftOptions options{.stop = call.stop(), .on_progress = call.on_share(), .whole_board = whole_board};
  return call.run([&] { return Engine(engine_options(engine)).perft(from_raw(raw), depth, options); });
}

nb::object search(const RawPosition& raw, int depth, std::optional<double> seconds, bool all_moves,
                  const RawSearch& how, const RawEngine& raw_engine, const Function& progress) {
  LongCall call(progress);
  const Engine engine(engine_options(raw_engine));
  SearchOptions options = search_options(how);
  options.all_moves = all_moves;
  options.threads = engine.options().threads;
  options.stop = call.stop();
  options.on_progress = call.on_share();
  const auto run = [&] {
    if (seconds && depth > 0) return engine.search_for(from_raw(raw), Seconds(*seconds), options, depth);
    return engine.search(from_raw(raw), depth, options);
  };
  const SearchResult result = call.run(run, gil_for(options, options.threads));
  return json_to_python(search_as_json(result).set("moves", values_as_json(result.moves)));
}

nb::object search_selectively(const RawPosition& raw, int depth, std::optional<double> seconds, bool all_moves,
                              const RawEngine& engine, const Function& progress) {
  LongCall call(progress);
  SelectiveOptions options{.depth = depth, .lines = all_moves ? every_line : 1, .stop = call.stop()};
  if (seconds) options.time = Seconds(*seconds);
  if (const auto on_share = call.on_share()) {
    options.on_result = [=](const SelectiveResult& so_far) { on_share(static_cast<double>(so_far.depth) / depth); };
  }
  SelectiveResult result =
      call.run([&] { return Engine(engine_options(engine)).search_selectively(from_raw(raw), options); });
  if (!all_moves) result.moves.clear();
  return json_to_python(selective_as_json(result).set("moves", values_as_json(result.moves)));
}

nb::object solve(const RawPosition& raw, bool all_moves, bool any_best, bool first_best, std::optional<int> guess,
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
  const Solution solution = call.run([&] { return Engine(engine_options(engine)).solve(from_raw(raw), options); });
  return json_to_python(solution_as_json(solution).set("moves", values_as_json(solution.moves)));
}

/// As JSON, as text and for Graphviz.
std::tuple<std::string, std::string, std::string> tree(const RawPosition& raw, int depth, const RawSearch& how,
                                                       const RawEngine& engine) {
  LongCall call;
  const Position position = from_raw(raw);
  SearchOptions options = search_options(how);
  options.stop = call.stop();
  const auto grow = [&] {
    const SearchTree grown = search_tree(Engine(engine_options(engine)), position, depth, options);
    return std::tuple(tree_as_json(grown).text(), tree_as_text(position, options, grown, unpainted),
                      tree_as_dot(position, options, grown));
  };
  return call.run(grow, gil_for(options, 1));
}

/// The rows, and the depths at which they disagree.
nb::object compare(const RawPosition& raw, const std::vector<int>& depths, const std::vector<std::string>& algorithms,
                   double limit, const RawSearch& how, const RawEngine& raw_engine, const Function& progress) {
  LongCall call(progress);
  const Position position = from_raw(raw);
  const Engine engine(engine_options(raw_engine));
  const SearchOptions chosen = search_options(how);
  ComparisonOptions options{
      .engine = engine.options(), .order = chosen.order, .limit_seconds = limit, .stop = call.stop()};
  if (chosen.learned) options.evaluation = UseLearned{};
  if (chosen.weights) options.evaluation = *chosen.weights;
  if (chosen.evaluation) options.evaluation = chosen.evaluation;
  if (chosen.batch_evaluation) options.evaluation = chosen.batch_evaluation;
  for (const std::string& name : algorithms) options.algorithms.push_back(algorithm_named(name));
  const auto on_share = call.on_share();
  return json_to_python(call.run(
      [&] {
        Comparer comparer(position, options);
        Json rows = Json::array(), disagreements = Json::array();
        for (std::size_t done = 0; done < depths.size(); ++done) {
          if (on_share) on_share(static_cast<double>(done) / static_cast<double>(depths.size()));
          const Comparison comparison = comparer.compare(depths[done]);
          for (const Json& row : comparison_as_rows({engine, position, options, 1}, comparison)) rows.append(row);
          if (comparison.agree == false) disagreements.append(depths[done]);
        }
        return Json::array().append(rows).append(disagreements);
      },
      gil_for(chosen, 1)));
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
