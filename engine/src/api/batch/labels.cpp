#include "othorro/labels.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>

#include "base/core/range.hpp"
#include "base/runtime/pacer.hpp"
#include "base/runtime/team.hpp"

namespace othorro {
namespace {

using Labeller = std::function<Label(Engine&, const Position&, const StopCheck&)>;

std::vector<Label> label_each(std::span<const Position> positions, const LabelOptions& options, const Labeller& label) {
  EngineOptions alone = Engine(options.engine).options();
  Team team(static_cast<int>(std::clamp<std::size_t>(positions.size(), 1, alone.threads)), options.stop);
  alone.threads = 1;
  alone.hash_mib = alone.hash_mib.value_or(default_hash_mib) / team.size();

  std::vector<Label> labels(positions.size());
  std::atomic<std::size_t> taken = 0;
  std::mutex reporting;
  double done = 0;
  team.run([&](int /*member*/) {
    Engine engine(alone);
    const StopCheck stop = team.stop_check();
    for (std::size_t at = taken++; at < positions.size(); at = taken++) {
      throw_if_stopped(stop);
      try {
        labels[at] = label(engine, positions[at], stop);
      } catch (const Error& error) {
        throw Error("board " + std::to_string(at) + ": " + error.what());
      }
      if (!options.on_progress) continue;
      const std::scoped_lock lock(reporting);
      options.on_progress(++done / static_cast<double>(positions.size()));
    }
  });
  return labels;
}

}  // namespace

std::vector<Label> search_each(std::span<const Position> positions, int depth, const SearchOptions& search,
                               const LabelOptions& options) {
  check_range("depth", depth, 0, max_depth);
  return label_each(positions, options, [&](Engine& engine, const Position& position, const StopCheck& stop) {
    const SearchOptions own{.algorithm = search.algorithm,
                            .evaluation = search.evaluation,
                            .stop = stop,
                            .weights = search.weights,
                            .learned = search.learned,
                            .batch_evaluation = search.batch_evaluation};
    const SearchResult result = engine.search(position, depth, own);
    return Label{result.value, result.best_move, result.nodes};
  });
}

std::vector<Label> solve_each(std::span<const Position> positions, const LabelOptions& options) {
  return label_each(positions, options, [&](Engine& engine, const Position& position, const StopCheck& stop) {
    const Solution solution =
        engine.solve(position, {.stop = stop, .any_best = options.any_best, .first_best = options.first_best});
    return Label{solution.score, solution.best_move, solution.nodes, solution.first_best};
  });
}

}  // namespace othorro
